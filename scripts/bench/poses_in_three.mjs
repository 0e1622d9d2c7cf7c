// node poses_in_three.mjs FILE...: writes FILE.three.json, with each clip's length and posed vertices.
import fs from 'node:fs';
import path from 'node:path';
import * as THREE from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

const MOMENTS = [0, 0.37, 0.81]; // shares of a clip; most fall between two keys

// Node has no window, and decodes no pictures.
globalThis.window = globalThis.self = globalThis;
THREE.TextureLoader.prototype.load = (_, done) => {
  const texture = new THREE.Texture();
  done?.(texture);
  return texture;
};

function vertices(scene) {
  const points = new Map(), point = new THREE.Vector3();
  scene.updateMatrixWorld(true);
  scene.traverse((node) => {
    for (let index = 0; node.isMesh && index < node.geometry.attributes.position.count; index++) {
      const place = node.getVertexPosition(index, point).applyMatrix4(node.matrixWorld).toArray();
      points.set(place.join(), place);
    }
  });
  return [...points.values()];
}

async function load(file) {
  const bytes = new Uint8Array(fs.readFileSync(file)).buffer;
  if (!file.endsWith('.fbx')) return new GLTFLoader().parseAsync(bytes, '');
  const scene = new FBXLoader().parse(bytes, '');
  // three.js ignores the unit. What we write must be right without it, but a sample may be in centimetres.
  if (path.basename(file).startsWith('source-')) scene.scale.multiplyScalar(scene.userData.unitScaleFactor / 100);
  return { scene, animations: scene.animations };
}

for (const file of process.argv.slice(2)) {
  const { scene, animations } = await load(file);
  const rest = vertices(scene), clips = {}, mixer = new THREE.AnimationMixer(scene);
  for (const clip of animations) {
    mixer.stopAllAction().clipAction(clip).play();
    const start = Math.min(...clip.tracks.map((track) => track.times[0])), seconds = clip.duration - start;
    const poses = MOMENTS.map((moment) => vertices(mixer.setTime(start + moment * seconds).getRoot()));
    const name = clip.name.split('|').at(-1).replace('animation_0', 'Clip'); // as we name one that has no name
    clips[name] = { seconds, poses };
  }
  fs.writeFileSync(`${file}.three.json`, JSON.stringify({ rest, clips }));
}
