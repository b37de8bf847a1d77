// One crank-rocker in every dialect. It lies in the y-z plane and is shut with its joints at zero:
// the crank runs from (0, 0) to (0.1, 0), the coupler on to (0.4, -0.3), and the rocker up to (0.4, 0).

import { joint, link, robot, WORLD } from './build.ts';

const hinge = (name, parent, child, xyz) =>
  joint(name, 'continuous', parent, child, `<origin xyz="${xyz}"/>`);

const CRANK = [WORLD, link('crank', 1, '0 0.05 0'), hinge('drive', 'world', 'crank', '0 0 0')];
const COUPLER = [link('coupler', 2, '0 0.15 -0.15'), hinge('knee', 'crank', 'coupler', '0 0.1 0')];
const ROCKER = [link('rocker', 3, '0 0 -0.15'), hinge('pivot', 'world', 'rocker', '0 0.4 0')];
export const OPEN_FOUR_BAR = [...CRANK, ...COUPLER, ...ROCKER];

const [A, B] = ['0 0.3 -0.3', '0 0 -0.3'];
/** Takes z to x. */
const RPY = '0 1.5707963267948966 0';

const closed = (...loop) => robot(...OPEN_FOUR_BAR, ...loop);

const dummy = (name, parent, xyz) =>
  `<link name="${name}"/>` +
  joint(`${name}_frame`, 'fixed', parent, name, `<origin xyz="${xyz}"/>`);

export const FOUR_BARS = {
  RaiSim: closed(
    `<constraints nominal_config="0 0 0"><pin body1="coupler" body2="rocker" anchor="${A}"/></constraints>`,
  ),
  Gazebo: closed(
    `<gazebo><joint name="tip" type="revolute"><parent>coupler</parent><child>rocker</child>
      <pose>${B} ${RPY}</pose></joint></gazebo>`,
  ),
  'Gazebo, with a link of its own': robot(
    ...CRANK,
    ...ROCKER,
    `<gazebo>
      <link name="coupler"><pose>0 0.25 -0.15 0 0 1</pose><inertial><mass>2</mass>
        <inertia><ixx>0.01</ixx><iyy>0.01</iyy><izz>0.01</izz></inertia></inertial></link>
      <joint name="knee" type="revolute"><parent>coupler</parent><child>crank</child>
        <pose>0 0.1 0 0 0 0</pose><axis><xyz>1 0 0</xyz></axis></joint>
      <joint name="tip" type="revolute"><parent>coupler</parent><child>rocker</child>
        <pose relative_to="__model__" degrees="true">0 0.4 -0.3 10 20 30</pose>
        <axis><xyz expressed_in="__model__">1 0 0</xyz></axis></joint>
    </gazebo>`,
  ),
  "Drake's ball constraint": closed(
    `<drake:ball_constraint>
      <drake:ball_constraint_body_A name="coupler"/><drake:ball_constraint_p_AP value="${A}"/>
      <drake:ball_constraint_body_B name="rocker"/><drake:ball_constraint_p_BQ value="${B}"/>
    </drake:ball_constraint>`,
  ),
  "Drake's bushing": closed(
    `<frame name="a" link="coupler" xyz="${A}" rpy="${RPY}"/>
    <frame name="c" link="rocker" xyz="${B}" rpy="${RPY}"/>
    <drake:linear_bushing_rpy>
      <drake:bushing_frameA name="a"/><drake:bushing_frameC name="c"/>
      <drake:bushing_torque_stiffness value="9 9 0"/><drake:bushing_torque_damping value="1 1 0"/>
      <drake:bushing_force_stiffness value="1e6 1e6 1e6"/><drake:bushing_force_damping value="9 9 9"/>
    </drake:linear_bushing_rpy>`,
  ),
  'URDF+': closed(
    `<loop name="tip" type="revolute">
      <predecessor link="coupler"><origin xyz="${A}"/></predecessor>
      <successor link="rocker"><origin xyz="${B}"/></successor></loop>`,
  ),
  "Isaac's loop_joint": closed(
    `<loop_joint name="tip" type="spherical">
      <link1 link="coupler" xyz="${A}"/><link2 link="rocker" xyz="${B}"/></loop_joint>`,
  ),
  "old Drake's loop_joint": closed(
    `<loop_joint name="tip"><axis xyz="0 0 1"/><link1 link="coupler" xyz="${A}" rpy="${RPY}"/>
      <link2 link="rocker"><origin xyz="${B}" rpy="${RPY}"/></link2></loop_joint>`,
  ),
  "Fusion's loop_joint": closed(
    `<loop_joint name="tip" type="revolute"><parent link="coupler"/><child link="rocker"/>
      <parent_origin xyz="${A}" rpy="${RPY}"/><child_origin xyz="${B}" rpy="${RPY}"/>
      <axis xyz="1 0 0"/></loop_joint>`,
  ),
  'onshape-to-robot': closed(
    dummy('closing_tip_1', 'coupler', A),
    dummy('closing_tip_2', 'rocker', B),
    dummy('closing_tip_1_z', 'coupler', '0.1 0.3 -0.3'),
    dummy('closing_tip_2_z', 'rocker', '0.1 0 -0.3'),
  ),
};
