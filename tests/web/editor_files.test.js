// Files of each format, given to the editor. Every model is one floor of 10 by 10.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import { near, room, write } from './levels.js';

const corners = [0, 0, 0, 0, 0, 10, 10, 0, 10, 10, 0, 0];
const faces = [0, 1, 2, 0, 2, 3];
const corner = (index) => corners.slice(3 * index, 3 * index + 3).join(' ');
const facet = (...three) =>
  `facet normal 0 1 0\nouter loop\n${three.map((it) => `vertex ${corner(it)}\n`).join('')}endloop\nendfacet\n`;

/** Draco's sequential method, with indices and positions as they are. */
function draco() {
  const header = [...Buffer.from('DRACO'), 2, 2, 1, 0, 0, 0];
  const connectivity = [2, 4, 1, ...faces];
  const attribute = [1, 1, 0, 9, 3, 0, 0, 0];
  const bytes = Buffer.from([
    ...header,
    ...connectivity,
    ...attribute,
    ...new Uint8Array(Float32Array.from(corners).buffer),
  ]);
  const extensions = { KHR_draco_mesh_compression: { bufferView: 0, attributes: { POSITION: 0 } } };
  return {
    asset: { version: '2.0' },
    extensionsUsed: Object.keys(extensions),
    extensionsRequired: Object.keys(extensions),
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 }, indices: 1, extensions }] }],
    accessors: [
      { componentType: 5126, count: 4, type: 'VEC3', min: [0, 0, 0], max: [10, 0, 10] },
      { componentType: 5123, count: 6, type: 'SCALAR' },
    ],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    buffers: [{ byteLength: bytes.length, uri: `data:application/octet-stream;base64,${bytes.toString('base64')}` }],
  };
}

const ply = `ply
format ascii 1.0
element vertex 4
property float x
property float y
property float z
element face 1
property list uchar int vertex_indices
end_header
${[0, 1, 2, 3].map(corner).join('\n')}
4 0 1 2 3
`;

const fbx = `; FBX 7.4.0 project file
FBXHeaderExtension:  {
\tFBXVersion: 7400
}
GlobalSettings:  {
\tProperties70:  {
\t\tP: "UnitScaleFactor", "double", "Number", "",100
\t}
}
Objects:  {
\tGeometry: 1, "Geometry::floor", "Mesh" {
\t\tVertices: *12 {
\t\t\ta: ${corners.join()}
\t\t}
\t\tPolygonVertexIndex: *4 {
\t\t\ta: 0,1,2,-4
\t\t}
\t}
\tModel: 2, "Model::floor", "Mesh" {
\t}
}
Connections:  {
\tC: "OO",2,0
\tC: "OO",1,2
}
`;

const stl = `solid floor\n${facet(0, 1, 2)}${facet(0, 2, 3)}endsolid floor\n`;

for (const [name, content] of Object.entries({ 'draco.gltf': draco(), 'a.ply': ply, 'a.fbx': fbx, 'a.stl': stl })) {
  test(`${name} opens as a level`, async () => {
    const [editor] = await room();
    await editor.give(write(name, content));
    assert.equal(await editor.text('.notices'), '');
    near(await editor.figure('Walkable area'), 9.2 * 9.2, 3);
    await editor.close();
  });
}

test('a scene finds a model that it names in a folder', async () => {
  const [editor] = await room();
  const scene = { byway: 1, space: '3d', geometry: [{ model: 'props/floor.stl' }] };
  await editor.give(write('floor.stl', stl), write('house.json', scene));
  assert.equal(await editor.text('.file'), 'house.json');
  await editor.close();
});

test('a Tiled map is found among its tilesets', async () => {
  const size = { tilewidth: 10, tileheight: 10 };
  const tileset = { type: 'tileset', name: 'bricks', tilecount: 1, columns: 1, ...size };
  const map = {
    type: 'map',
    orientation: 'orthogonal',
    width: 3,
    height: 1,
    ...size,
    tilesets: [{ firstgid: 1, source: 'bricks.json' }],
    layers: [{ type: 'tilelayer', name: 'Walls', width: 3, height: 1, data: [0, 1, 0] }],
  };
  const [editor] = await room();
  await editor.give(write('bricks.json', tileset), write('town.json', map));
  assert.equal(await editor.figure('Walkable area'), 200);
  await editor.close();
});
