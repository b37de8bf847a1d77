<?xml version="1.0"?>
<robot name="corner">
  <link name="chassis">
    <inertial>
      <origin xyz="0.1 0 0" rpy="0 0 1.5707963267948966"/>
      <mass value="200"/>
      <inertia ixx="20" ixy="0" ixz="1" iyy="30" iyz="0" izz="40"/>
    </inertial>
    <collision><geometry><box size="1 0.5 0.25"/></geometry></collision>
    <visual><geometry><sphere radius="0.1"/></geometry><material name="red"/></visual>
  </link>
  <link name="lower">
    <inertial><mass value="4"/><inertia ixx="0.1" iyy="0.1" izz="0.1"/></inertial>
    <collision><geometry><capsule radius="0.02" length="0.4"/></geometry></collision>
  </link>
  <link name="upper"><inertial><mass value="3"/><inertia ixx="0.1" iyy="0.1" izz="0.1"/></inertial></link>
  <link name="upright"><inertial><mass value="8"/><inertia ixx="0.1" iyy="0.1" izz="0.1"/></inertial></link>
  <link name="shock"><inertial><mass value="2"/><inertia ixx="0.1" iyy="0.1" izz="0.1"/></inertial></link>
  <link name="rod"><inertial><mass value="1"/><inertia ixx="0.1" iyy="0.1" izz="0.1"/></inertial></link>
  <link name="crank"><inertial><mass value="2"/><inertia ixx="0.1" iyy="0.1" izz="0.1"/></inertial></link>
  <link name="rack"><inertial><mass value="3"/><inertia ixx="0.1" iyy="0.1" izz="0.1"/></inertial></link>
  <link name="bracket"/>
  <joint name="lower_pivot" type="continuous"><parent link="chassis"/><child link="lower"/></joint>
  <joint name="upper_pivot" type="continuous">
    <parent link="chassis"/><child link="upper"/><origin xyz="0 0 0.3"/>
  </joint>
  <joint name="shock_pivot" type="continuous">
    <parent link="chassis"/><child link="shock"/><origin xyz="0 0.2 0.5"/>
  </joint>
  <joint name="steer" type="revolute">
    <parent link="chassis"/><child link="crank"/><limit lower="-5" upper="5" effort="200"/>
  </joint>
  <joint name="slide" type="prismatic">
    <parent link="chassis"/><child link="rack"/><axis xyz="0 1 0"/>
    <limit lower="-0.08" upper="0.08"/>
    <mimic joint="steer" multiplier="0.01" offset="0.002"/>
  </joint>
  <joint name="ball" type="spherical">
    <parent link="lower"/><child link="upright"/><origin xyz="0 0.4 0"/>
    <dynamics stiffness="5" spring_mount="0.6 0 0.8 0"/>
  </joint>
  <joint name="spring" type="prismatic">
    <parent link="shock"/><child link="rod"/><origin xyz="0 0 -0.5"/><axis xyz="0 0 -1"/>
    <limit lower="-0.1" upper="0.07" effort="0" velocity="100"/>
    <dynamics stiffness="30000" spring_mount="0.08" damping="2500" friction="10"/>
  </joint>
  <joint name="mount" type="fixed"><parent link="chassis"/><child link="bracket"/></joint>
  <constraints nominal_config="0 0 0.5  1 0 0 0  0  0.8 0 0 0.6  0  0  0  1  0.012">
    <pin body1="upper" body2="upright" anchor="0.1 0.4 0"/>
    <equality body1="lower" body2="rod" anchor="0 0.2 0"><axis xyz="0 2 0"/><axis xyz="0 1 1"/></equality>
  </constraints>
  <wishbone version="1">
    <tyre radius="0.4" radial_stiffness="180000" peak_slip_angle="0.12"/>
    <tyre wheel="upright" grip="1.1"/>
    <drive torque="3000" front_share="0.4"/>
    <brakes handbrake_torque="2000"/>
    <steering joint="steer" stiffness="400"/>
    <aero drag_area="1.2"/>
    <stop joint="spring" limit="lower" length="0.03" force="9000"/>
  </wishbone>
</robot>
