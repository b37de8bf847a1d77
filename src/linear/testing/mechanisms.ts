// Small models whose modes have closed forms.

import { parseUrdf } from '../../urdf/parse.ts';

export function link(
  name: string,
  mass: number,
  com = '0 0 0',
  [x, y, z] = [0.01, 0.01, 0.01],
  more = '',
) {
  return `<link name="${name}"><inertial><origin xyz="${com}"/><mass value="${mass}"/>
    <inertia ixx="${x}" iyy="${y}" izz="${z}" ixy="0" ixz="0" iyz="0"/></inertial>${more}</link>`;
}

export function joint(
  type: string,
  parent: string,
  child: string,
  at: string,
  axis: string,
  more = '',
) {
  const limit =
    type === 'prismatic' && !more.includes('<limit') ? '<limit lower="-5" upper="5"/>' : '';
  return `<joint name="${child}_joint" type="${type}"><parent link="${parent}"/><child link="${child}"/>
    <origin xyz="${at}"/><axis xyz="${axis}"/>${limit}${more}</joint>`;
}

export function spring(stiffness: number, damping: number) {
  return `<dynamics stiffness="${stiffness}" damping="${damping}"/>`;
}

export function robot(...parts: string[]) {
  return parseUrdf(`<robot name="test">${parts.join('')}</robot>`, 'test.urdf');
}

export const WORLD = '<link name="world"/>';

/** 2 kg with 0.01 kg·m² of its own, on a hinge about y. */
export function pendulum(com: string, more = '', type = 'continuous') {
  return robot(WORLD, link('bob', 2, com), joint(type, 'world', 'bob', '0 0 2', '0 1 0', more));
}

/** 40 kg on 200 kN/m, under 300 kg on 25 kN/m and 1500 N·s/m. */
export function quarterCar() {
  return robot(
    WORLD,
    link('wheel', 40),
    link('body', 300),
    joint('prismatic', 'world', 'wheel', '0 0 0.3', '0 0 1', spring(200e3, 0)),
    joint('prismatic', 'wheel', 'body', '0 0 0.5', '0 0 1', spring(25e3, 1500)),
  );
}

/** 1000 kg and 1500 kg·m² at the height of the road, on four wheels of 10 kg with no suspension, `front` and `rear` m from its centre of mass. */
export function rigidCar(front: number, rear: number, tyre: string) {
  const corners = [front, -rear].flatMap((x, axle) =>
    [0.75, -0.75].map((y, side) => {
      const name = `wheel${axle}${side}`;
      const shape = `<collision><origin rpy="${Math.PI / 2} 0 0"/><geometry><cylinder radius="0.3" length="0.2"/></geometry></collision>`;
      const [wheel, at] = [link(name, 10, '0 0 0', [0.3, 0.5, 0.3], shape), `${x} ${y} 0`];
      if (axle > 0) return wheel + joint('continuous', 'body', name, at, '0 1 0');
      const knuckle = `knuckle${side}`;
      return [
        wheel,
        link(knuckle, 1e-3, '0 0 0', [1e-4, 1e-4, 1e-4]),
        joint('revolute', 'body', knuckle, at, '0 0 1', '<limit lower="-0.5" upper="0.5"/>'),
        joint('continuous', knuckle, name, '0 0 0', '0 1 0'),
      ].join('');
    }),
  );
  const settings = `<wishbone version="1"><tyre ${tyre}/><aero drag_area="0"/><steering stiffness="2e5"/></wishbone>`;
  return robot(link('body', 1000, '0 0 -0.3', [400, 1200, 1500]), ...corners, settings);
}
