// Reading dropped models with three.js. Only their triangles and names are wanted.
import type { ModelPart } from 'byway';
import { modelOf } from 'byway/three';
import dracoWasm from 'packed:three/examples/jsm/libs/draco/gltf/draco_decoder.wasm';
import dracoScript from 'packed:three/examples/jsm/libs/draco/gltf/draco_wasm_wrapper.js';
import { Loader, LoadingManager, Mesh, Texture, type Object3D } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { PLYLoader } from 'three/addons/loaders/PLYLoader.js';
import { STLLoader } from 'three/addons/loaders/STLLoader.js';

import { unpack } from './base64.ts';
import { messageOf } from './protocol.ts';

class NoTextures extends Loader {
  override load(): Texture {
    return new Texture();
  }
}

/** A model may name the files that came with it, and nothing else. `urls` gets those that must be revoked. */
function managerFor(companions: readonly File[], urls: string[]): LoadingManager {
  return new LoadingManager().addHandler(/./, new NoTextures()).setURLModifier((url) => {
    if (/^(data|blob):/.test(url)) return url;
    const name = decodeURIComponent(url.replace(/^.*[/\\]/, ''));
    const file = companions.find((it) => it.name === name);
    if (!file) throw new Error(`it needs ${name}; open both files together`);
    urls.unshift(URL.createObjectURL(file));
    return urls[0] ?? '';
  });
}

async function readGltf(bytes: ArrayBuffer, manager: LoadingManager, urls: string[]): Promise<Object3D> {
  const urlOf = async (packed: string): Promise<string> => URL.createObjectURL(new Blob([await unpack(packed)]));
  const decoder = { js: await urlOf(dracoScript), wasm: await urlOf(dracoWasm) };
  urls.push(decoder.js, decoder.wasm);
  const draco = new DRACOLoader().setDecoderPath(decoder);
  const loader = new GLTFLoader(manager).setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
  loader.register((parser) => {
    parser.assignTexture = () => Promise.resolve(null);
    return { name: 'no textures' };
  });
  try {
    const { scene, parser } = await loader.parseAsync(bytes, '');
    // three.js changes names to suit its animations. Layers must have those of the file, as on the command line.
    const nodes = (parser.json as { nodes?: { name?: string }[] }).nodes ?? [];
    scene.traverse((it) => (it.name = nodes[parser.associations.get(it)?.nodes ?? -1]?.name ?? ''));
    return scene;
  } finally {
    draco.dispose();
  }
}

function readFbx(bytes: ArrayBuffer, manager: LoadingManager): Object3D {
  const model = new FBXLoader(manager).parse(bytes, '');
  const centimetres = Number(model.userData.unitScaleFactor ?? 1);
  model.scale.multiplyScalar(centimetres / 100);
  return model;
}

type Reader = (bytes: ArrayBuffer, manager: LoadingManager, urls: string[]) => Object3D | Promise<Object3D>;

const readers = new Map<string, Reader>([
  ['gltf', readGltf],
  ['glb', readGltf],
  ['fbx', readFbx],
  ['stl', (bytes) => new Mesh(new STLLoader().parse(bytes))],
  [
    'ply',
    (bytes) => {
      const geometry = new PLYLoader().parse(bytes);
      if (!geometry.index && !geometry.hasAttribute('uv')) throw new Error('it has points, but no faces');
      return new Mesh(geometry);
    },
  ],
]);

export const extensionOf = (name: string): string => name.replace(/^.*\./, '').toLowerCase();

/** None if it is not for three.js to read. The library reads OBJ files itself. */
export async function readModel(file: File, companions: readonly File[]): Promise<ModelPart[] | undefined> {
  const read = readers.get(extensionOf(file.name));
  if (!read) return undefined;
  const urls: string[] = [];
  try {
    return modelOf(await read(await file.arrayBuffer(), managerFor(companions, urls), urls));
  } catch (error) {
    throw new Error(`${file.name} cannot be read: ${messageOf(error)}`, { cause: error });
  } finally {
    for (const url of urls) URL.revokeObjectURL(url);
  }
}
