// Adds GLSL to three.js's own materials.

import type { IUniform, Material } from 'three';

/** GLSL to add after each of the named chunks of three.js's shaders. */
export type ChunkAdditions = Readonly<Record<string, string>>;

export interface Extension {
  readonly uniforms: Record<string, IUniform>;
  readonly vertex?: ChunkAdditions;
  readonly fragment?: ChunkAdditions;
}

function withAdditions(source: string, additions: ChunkAdditions): string {
  let text = source;
  for (const [chunk, code] of Object.entries(additions)) {
    const include = `#include <${chunk}>`;
    if (!text.includes(include)) throw new Error(`three.js's shader has no chunk ${chunk}`);
    text = text.replace(include, `${include}\n${code}`);
  }
  return text;
}

export function extend<T extends Material>(material: T, extension: Extension): T {
  const { uniforms, vertex = {}, fragment = {} } = extension;
  material.customProgramCacheKey = () => JSON.stringify([vertex, fragment]);
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = withAdditions(shader.vertexShader, vertex);
    shader.fragmentShader = withAdditions(shader.fragmentShader, fragment);
  };
  return material;
}
