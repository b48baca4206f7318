// The camera, the light and the canvas, and the way between the screen and the scene's own axes.
import { signal } from '@preact/signals';
import * as three from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';

import type { Axes } from '../scene/axes.ts';
import { colours } from './palette.ts';

export interface Pixel {
  clientX: number;
  clientY: number;
}

/** Narrow, so that a level looks much as it does in a drawing. A flat one lies square to the camera, and is exact. */
const fieldOfView = 28;

export class Viewport {
  /** Its children are in the scene's axes, measured from `origin`. */
  readonly world = new three.Group();
  readonly origin = new three.Vector3();
  readonly controls: OrbitControls;

  /** Counts the changes of the camera. */
  private readonly moves = signal(0);
  private readonly renderer: three.WebGLRenderer;
  private readonly scene = new three.Scene();
  private readonly camera = new three.PerspectiveCamera(fieldOfView);
  private readonly sun = new three.DirectionalLight(0xfffaf0, 1.5);
  private readonly sphere = new three.Sphere();
  private isDue = false;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.renderer = new three.WebGLRenderer({ canvas, antialias: true });
    this.renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.renderer.shadowMap.enabled = true;
    this.scene.background = new three.Color(colours.sky);
    this.sun.shadow.mapSize.set(2048, 2048);
    this.sun.shadow.intensity = 0.7;
    this.world.matrixAutoUpdate = false;
    this.scene.add(this.world, this.sun, this.sun.target, new three.HemisphereLight(0xffffff, 0x8a90a0, 1.9));
    this.controls = new OrbitControls(this.camera, canvas);
    this.controls.zoomToCursor = true;
    this.controls.addEventListener('change', () => this.cameraMoved());
    new ResizeObserver(() => this.resize()).observe(canvas);
    this.resize();
  }

  /** Nothing is drawn while nothing changes. */
  redraw(): void {
    if (this.isDue) return;
    this.isDue = true;
    requestAnimationFrame(() => {
      this.isDue = false;
      this.renderer.render(this.scene, this.camera);
    });
  }

  setWorld(axes: Axes, yDown: boolean, origin: three.Vector3, bounds: three.Box3): void {
    this.origin.copy(origin);
    if (axes.isFlat) this.world.matrix.makeScale(1, yDown ? -1 : 1, 1);
    else this.world.matrix.makeRotationX(axes.up === 2 ? -Math.PI / 2 : 0);
    this.world.updateMatrixWorld(true);
    this.controls.enableRotate = !axes.isFlat;
    const turn = axes.isFlat ? three.MOUSE.PAN : three.MOUSE.ROTATE;
    this.controls.mouseButtons = { LEFT: turn, MIDDLE: turn, RIGHT: three.MOUSE.PAN };
    this.controls.touches.ONE = axes.isFlat ? three.TOUCH.PAN : three.TOUCH.ROTATE;

    this.shown(bounds).getBoundingSphere(this.sphere);
    const radius = (this.sphere.radius ||= 1);
    this.sun.castShadow = !axes.isFlat;
    this.sun.target.position.copy(this.sphere.center);
    this.sun.position
      .set(-0.45, 1, 0.55)
      .setLength(2 * radius)
      .add(this.sphere.center);
    this.sun.shadow.normalBias = radius / 500;
    Object.assign(this.sun.shadow.camera, {
      left: -radius,
      right: radius,
      top: radius,
      bottom: -radius,
      near: radius,
      far: 3 * radius,
    });
    this.sun.shadow.camera.updateProjectionMatrix();
    this.cameraMoved();
  }

  /** Moves the camera so that some points, measured from the origin, fill the view. */
  frame(points: readonly three.Vector3[]): void {
    const back = this.controls.enableRotate
      ? new three.Vector3(0.3, 0.8, 0.78).normalize()
      : new three.Vector3(0, 0, 1);
    const fromView = new three.Matrix4().lookAt(back, new three.Vector3(), this.camera.up);
    const toView = fromView.clone().invert().multiply(this.world.matrix);
    const seen = points.map((point) => point.clone().applyMatrix4(toView));
    const center = new three.Box3().setFromPoints(seen).getCenter(new three.Vector3());
    const slope = Math.tan((fieldOfView * Math.PI) / 360);
    const needs = seen.map((point) => {
      const { x, y, z } = point.sub(center);
      // There is more to spare above and below, where the caption and the hint are.
      return z + Math.max(Math.abs(x) / (0.92 * this.camera.aspect), Math.abs(y) / 0.78) / slope;
    });
    this.controls.target.copy(center).applyMatrix4(fromView);
    this.camera.position.copy(this.controls.target).addScaledVector(back, Math.max(this.sphere.radius / 100, ...needs));
    this.controls.update();
    this.cameraMoved();
  }

  cutAbove(height: number, axes: Axes): void {
    const level = height - this.origin.getComponent(axes.up);
    this.renderer.clippingPlanes = height === Infinity ? [] : [new three.Plane(new three.Vector3(0, -1, 0), level)];
    this.redraw();
  }

  /** From the top left of the canvas. None behind the camera. A component that calls it follows the camera. */
  project(point: three.Vector3): three.Vector2 | undefined {
    if (this.moves.value === 0) return undefined;
    const { x, y, z } = point.clone().sub(this.origin).applyMatrix4(this.world.matrix).project(this.camera);
    return z > 1
      ? undefined
      : new three.Vector2(((x + 1) / 2) * this.canvas.clientWidth, ((1 - y) / 2) * this.canvas.clientHeight);
  }

  /** The length that one pixel stands for. */
  pixelSizeAt(point: three.Vector3): number {
    const distance = point.clone().sub(this.origin).applyMatrix4(this.world.matrix).distanceTo(this.camera.position);
    return (2 * distance * Math.tan((fieldOfView * Math.PI) / 360)) / this.canvas.clientHeight;
  }

  offsetOf({ clientX, clientY }: Pixel): three.Vector2 {
    const { left, top } = this.canvas.getBoundingClientRect();
    return new three.Vector2(clientX - left, clientY - top);
  }

  /** In the scene's axes. */
  rayAt(pixel: Pixel): three.Ray {
    const ray = this.casterAt(pixel).ray.applyMatrix4(this.world.matrix.clone().invert());
    ray.origin.add(this.origin);
    return ray;
  }

  /** Where the ray through a pixel meets these objects, nearest first. */
  hits(pixel: Pixel, objects: three.Object3D[]): three.Vector3[] {
    const found = this.casterAt(pixel).intersectObjects(objects, false);
    return found.map(({ point }) => this.world.worldToLocal(point).add(this.origin));
  }

  private casterAt(pixel: Pixel): three.Raycaster {
    const { x, y } = this.offsetOf(pixel);
    const caster = new three.Raycaster();
    caster.setFromCamera(
      new three.Vector2((2 * x) / this.canvas.clientWidth - 1, 1 - (2 * y) / this.canvas.clientHeight),
      this.camera,
    );
    return caster;
  }

  private shown(bounds: three.Box3): three.Box3 {
    return bounds.clone().translate(this.origin.clone().negate()).applyMatrix4(this.world.matrix);
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.canvas;
    this.renderer.setSize(clientWidth, clientHeight, false);
    this.camera.aspect = clientWidth / Math.max(clientHeight, 1);
    this.cameraMoved();
  }

  private cameraMoved(): void {
    const { camera, sphere } = this;
    camera.near = Math.max(this.controls.getDistance() / 30, sphere.radius / 1e4);
    camera.far = camera.position.distanceTo(sphere.center) + 4 * sphere.radius;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    this.moves.value = this.moves.peek() + 1;
    this.redraw();
  }
}
