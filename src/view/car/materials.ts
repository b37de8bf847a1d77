import { Color, MeshStandardMaterial, SRGBColorSpace } from 'three';

/** sRGB, for parts to which the file gives no colour. */
export const USUAL_COLOURS = {
  body: [0.9, 0.4, 0.08],
  metal: [0.62, 0.64, 0.68],
  rubber: [0.2, 0.2, 0.2],
} as const;
export type Role = keyof typeof USUAL_COLOURS;

const PLAIN_ROUGHNESS = 0.55;

export function childOf(element: Element | undefined, tag: string): Element | undefined {
  return [...(element?.children ?? [])].find((child) => child.tagName === tag);
}

/** The numbers in an attribute, or undefined unless there are `count` finite ones. */
export function numbersOf(
  element: Element | undefined,
  attribute: string,
  count: number,
): number[] | undefined {
  const values = element?.getAttribute(attribute)?.match(/\S+/g)?.map(Number);
  return values?.length === count && values.every(Number.isFinite) ? values : undefined;
}

/** One colour and one finish. Opaque parts of this kind are all drawn together. */
export class PlainMaterial extends MeshStandardMaterial {}

export function plainMaterial([red, green, blue]: readonly number[]): MeshStandardMaterial {
  const color = new Color().setRGB(red, green, blue, SRGBColorSpace);
  return new PlainMaterial({
    color,
    roughness: PLAIN_ROUGHNESS,
    emissive: color,
    emissiveIntensity: 0,
  });
}

/** From a `<material>`: its `<color>`, which is sRGB, and its `<finish>`. */
function createMaterial(element: Element | undefined, role: Role): MeshStandardMaterial {
  const rgba = numbersOf(childOf(element, 'color'), 'rgba', 4);
  const material = plainMaterial(rgba ?? USUAL_COLOURS[role]);
  const finish = (name: string): number | undefined =>
    numbersOf(childOf(element, 'finish'), name, 1)?.[0];
  material.roughness = finish('roughness') ?? PLAIN_ROUGHNESS;
  material.metalness = finish('metalness') ?? 0;
  material.emissiveIntensity = finish('glow') ?? 0;
  material.opacity = rgba?.[3] ?? 1;
  material.transparent = material.opacity < 1;
  material.depthWrite = !material.transparent;
  return material;
}

/**
 * Returns a function from a `<visual>` to its material. URDF lets a name be defined anywhere in the
 * file. Visuals that look alike get one material, so that they can be drawn together.
 */
export function materialFinder(
  robot: Element,
): (visual: Element, role: Role) => MeshStandardMaterial {
  const defined = [...robot.querySelectorAll('material')].filter((m) => childOf(m, 'color'));
  const made = new Map<string, MeshStandardMaterial>();
  return (visual, role) => {
    const own = childOf(visual, 'material');
    const name = own?.getAttribute('name');
    const named = defined.find((other) => name && other.getAttribute('name') === name);
    const element = childOf(own, 'color') ? own : named;
    const look = ['color', 'finish'].map((tag) => childOf(element, tag)?.outerHTML ?? role).join();
    if (!made.has(look)) made.set(look, createMaterial(element, role));
    return made.get(look)!;
  };
}
