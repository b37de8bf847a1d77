<?xml version="1.0"?>
<!-- Generated from a design table. Edit the table, not this file. -->
<robot name="offroad_buggy">
  <material name="paint"><color rgba="0.03 0.36 0.86 1"/><finish roughness="0.3" metalness="0.1"/></material>
  <material name="accent"><color rgba="1 0.45 0.05 1"/><finish roughness="0.3" metalness="0.1"/></material>
  <material name="suit"><color rgba="0.0216 0.2592 0.6192 1"/><finish roughness="0.95"/></material>
  <material name="white"><color rgba="0.93 0.93 0.9 1"/><finish roughness="0.4"/></material>
  <material name="trim"><color rgba="0.24 0.245 0.26 1"/><finish roughness="0.6"/></material>
  <material name="frame"><color rgba="0.29 0.3 0.33 1"/><finish roughness="0.5" metalness="0.3"/></material>
  <material name="arm"><color rgba="0.8 0.81 0.83 1"/><finish roughness="0.4" metalness="0.2"/></material>
  <material name="alloy"><color rgba="0.62 0.64 0.67 1"/><finish roughness="0.45" metalness="0.6"/></material>
  <material name="chrome"><color rgba="0.9 0.9 0.92 1"/><finish roughness="0.22" metalness="0.9"/></material>
  <material name="bronze"><color rgba="0.78 0.6 0.36 1"/><finish roughness="0.35" metalness="0.8"/></material>
  <material name="rubber"><color rgba="0.2 0.2 0.2 1"/><finish roughness="0.9"/></material>
  <material name="red"><color rgba="0.8 0.09 0.08 1"/><finish roughness="0.5"/></material>
  <material name="visor"><color rgba="0.06 0.08 0.12 1"/><finish roughness="0.12" metalness="0.5"/></material>
  <material name="headlight"><color rgba="1 0.96 0.82 1"/><finish roughness="0.2" glow="1.2"/></material>
  <material name="taillight"><color rgba="0.85 0.02 0.01 1"/><finish roughness="0.6" glow="0.8"/></material>
  <material name="amber"><color rgba="0.95 0.58 0.02 1"/><finish roughness="0.6" glow="0.8"/></material>
  <material name="coil"><color rgba="0.16 0.8 0.31 1"/><finish roughness="0.35"/></material>
  <link name="chassis">
    <inertial><origin xyz="-0.13 0 0.06"/><mass value="708"/><inertia ixx="150" ixy="0" ixz="0" iyy="640" iyz="0" izz="680"/></inertial>
    <visual><origin xyz="0 0 -0.6"/><geometry><mesh filename="meshes/chassis_accent.stl"/></geometry><material name="accent"/></visual>
    <visual><origin xyz="0 0 -0.6"/><geometry><mesh filename="meshes/chassis_frame.stl"/></geometry><material name="frame"/></visual>
    <visual><origin xyz="0 0 -0.6"/><geometry><mesh filename="meshes/chassis_alloy.stl"/></geometry><material name="alloy"/></visual>
    <visual><origin xyz="0 0 -0.6"/><geometry><mesh filename="meshes/chassis_bronze.stl"/></geometry><material name="bronze"/></visual>
    <visual><origin xyz="0 0 -0.6"/><geometry><mesh filename="meshes/chassis_trim.stl"/></geometry><material name="trim"/></visual>
    <visual><origin xyz="0 0 -0.6"/><geometry><mesh filename="meshes/chassis_white.stl"/></geometry><material name="white"/></visual>
    <visual><origin xyz="0 0 -0.6"/><geometry><mesh filename="meshes/chassis_paint.stl"/></geometry><material name="paint"/></visual>
    <visual><origin xyz="0 0 -0.6"/><geometry><mesh filename="meshes/chassis_chrome.stl"/></geometry><material name="chrome"/></visual>
    <visual><origin xyz="0 0 -0.6"/><geometry><mesh filename="meshes/chassis_headlight.stl"/></geometry><material name="headlight"/></visual>
    <visual><origin xyz="0 0 -0.6"/><geometry><mesh filename="meshes/chassis_amber.stl"/></geometry><material name="amber"/></visual>
    <visual><origin xyz="0 0 -0.6"/><geometry><mesh filename="meshes/chassis_taillight.stl"/></geometry><material name="taillight"/></visual>
    <visual><origin xyz="0 0 -0.6"/><geometry><mesh filename="meshes/chassis_red.stl"/></geometry><material name="red"/></visual>
    <visual><origin xyz="0 0 -0.6"/><geometry><mesh filename="meshes/chassis_suit.stl"/></geometry><material name="suit"/></visual>
    <visual><origin xyz="0 0 -0.6"/><geometry><mesh filename="meshes/chassis_visor.stl"/></geometry><material name="visor"/></visual>
    <visual>
      <origin xyz="1.39 0.1795 -0.1176" rpy="-1.570796327 0 0"/>
      <geometry><mesh filename="meshes/rack_gaiter.stl"/></geometry>
      <material name="rubber"/>
      <span link="rack" xyz="0 0.33387 0"/>
    </visual>
    <visual>
      <origin xyz="0.01 0.25 0.31" rpy="1.199564221 -0.111519666 1.292341292"/>
      <geometry><mesh filename="meshes/forearm.stl"/></geometry>
      <material name="suit"/>
      <span link="steering_wheel" xyz="0.16 0.007492132 0.018543677"/>
    </visual>
    <visual>
      <origin xyz="1.39 -0.1795 -0.1176" rpy="1.570796327 0 0"/>
      <geometry><mesh filename="meshes/rack_gaiter.stl"/></geometry>
      <material name="rubber"/>
      <span link="rack" xyz="0 -0.33387 0"/>
    </visual>
    <visual>
      <origin xyz="0.01 -0.25 0.31" rpy="1.199564221 0.111519666 1.849251362"/>
      <geometry><mesh filename="meshes/forearm.stl"/></geometry>
      <material name="suit"/>
      <span link="steering_wheel" xyz="-0.16 0.007492132 0.018543677"/>
    </visual>
    <visual>
      <origin xyz="1.3 0.2695 -0.124" rpy="-1.746898841 0 0"/>
      <geometry><mesh filename="meshes/front_shaft_bronze.stl"/></geometry>
      <material name="bronze"/>
      <span link="fl_upright" xyz="-0.006 -0.032995812 0.083040081"/>
    </visual>
    <visual>
      <origin xyz="1.3 0.2695 -0.124" rpy="-1.746898841 0 0"/>
      <geometry><mesh filename="meshes/front_shaft_rubber.stl"/></geometry>
      <material name="rubber"/>
      <span link="fl_upright" xyz="-0.006 -0.032995812 0.083040081"/>
    </visual>
    <visual>
      <origin xyz="1.3 -0.2695 -0.124" rpy="1.746898841 0 0"/>
      <geometry><mesh filename="meshes/front_shaft_bronze.stl"/></geometry>
      <material name="bronze"/>
      <span link="fr_upright" xyz="-0.006 0.032995812 0.083040081"/>
    </visual>
    <visual>
      <origin xyz="1.3 -0.2695 -0.124" rpy="1.746898841 0 0"/>
      <geometry><mesh filename="meshes/front_shaft_rubber.stl"/></geometry>
      <material name="rubber"/>
      <span link="fr_upright" xyz="-0.006 0.032995812 0.083040081"/>
    </visual>
    <visual>
      <origin xyz="-1.3 0.2695 -0.124" rpy="-1.751260323 0 0"/>
      <geometry><mesh filename="meshes/rear_shaft_bronze.stl"/></geometry>
      <material name="bronze"/>
      <span link="rl_upright" xyz="0 -0.032990576 0.085560144"/>
    </visual>
    <visual>
      <origin xyz="-1.3 0.2695 -0.124" rpy="-1.751260323 0 0"/>
      <geometry><mesh filename="meshes/rear_shaft_rubber.stl"/></geometry>
      <material name="rubber"/>
      <span link="rl_upright" xyz="0 -0.032990576 0.085560144"/>
    </visual>
    <visual>
      <origin xyz="-1.3 -0.2695 -0.124" rpy="1.751260323 0 0"/>
      <geometry><mesh filename="meshes/rear_shaft_bronze.stl"/></geometry>
      <material name="bronze"/>
      <span link="rr_upright" xyz="0 0.032990576 0.085560144"/>
    </visual>
    <visual>
      <origin xyz="-1.3 -0.2695 -0.124" rpy="1.751260323 0 0"/>
      <geometry><mesh filename="meshes/rear_shaft_rubber.stl"/></geometry>
      <material name="rubber"/>
      <span link="rr_upright" xyz="0 0.032990576 0.085560144"/>
    </visual>
    <collision><origin xyz="-0.01 0 -0.065"/><geometry><box size="3.26 0.48 0.33"/></geometry></collision>
    <collision><origin xyz="-0.01 0 0.085"/><geometry><box size="1.58 1.32 0.63"/></geometry></collision>
    <collision><origin xyz="-0.15 0 0.72"/><geometry><box size="1.3 1.04 0.64"/></geometry></collision>
    <collision><origin xyz="1.28 0 0.19"/><geometry><box size="1 0.84 0.42"/></geometry></collision>
    <collision><origin xyz="-1.29 0 0.19"/><geometry><box size="0.98 0.84 0.42"/></geometry></collision>
    <collision><origin xyz="-1.28 0 0.59"/><geometry><box size="0.96 1.12 0.38"/></geometry></collision>
  </link>
  <joint name="fl_lower_arm_joint" type="continuous">
    <parent link="chassis"/>
    <child link="fl_lower_arm"/>
    <origin xyz="1.29 0.22 -0.205"/>
    <axis xyz="1 0 0"/>
  </joint>
  <link name="fl_lower_arm">
    <inertial>
      <origin xyz="0.008 0.3165 -0.05"/>
      <mass value="5"/>
      <inertia ixx="0.172030245" ixy="-0.004206792" ixz="0.00066458" iyy="0.101776213" iyz="0.02626554" izz="0.263887709"/>
    </inertial>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/fl_lower_arm.stl"/></geometry><material name="arm"/></visual>
  </link>
  <joint name="fl_upright_joint" type="spherical"><parent link="fl_lower_arm"/><child link="fl_upright"/><origin xyz="0.016 0.633 -0.1"/></joint>
  <link name="fl_upright">
    <inertial>
      <origin xyz="0.0042 0.017101801 0.090120568"/>
      <mass value="9"/>
      <inertia ixx="0.035192833" ixy="-0.004196693" ixz="-0.000321971" iyy="0.048878913" iyz="0.00242938" izz="0.033161404"/>
    </inertial>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/fl_upright.stl"/></geometry><material name="frame"/></visual>
    <visual><origin xyz="-0.006 0.077 0.084" rpy="-1.562069681 0 0"/><geometry><mesh filename="meshes/caliper_red.stl"/></geometry><material name="red"/></visual>
    <visual>
      <origin xyz="-0.006 0.077 0.084" rpy="-1.562069681 0 0"/>
      <geometry><mesh filename="meshes/caliper_frame.stl"/></geometry>
      <material name="frame"/>
    </visual>
  </link>
  <joint name="fl_wheel_joint" type="continuous">
    <parent link="fl_upright"/>
    <child link="fl_wheel"/>
    <origin xyz="-0.006 0.077 0.084" rpy="0.008726646 0 0"/>
    <axis xyz="0 1 0"/>
  </joint>
  <link name="fl_wheel">
    <inertial><origin xyz="0 0 0"/><mass value="24"/><inertia ixx="1.15" ixy="0" ixz="0" iyy="2" iyz="0" izz="1.15"/></inertial>
    <visual><origin xyz="0 0 0" rpy="-1.570796327 0 0"/><geometry><mesh filename="meshes/wheel_rubber.stl"/></geometry><material name="rubber"/></visual>
    <visual><origin xyz="0 0 0" rpy="-1.570796327 0 0"/><geometry><mesh filename="meshes/wheel_white.stl"/></geometry><material name="white"/></visual>
    <visual><origin xyz="0 0 0" rpy="-1.570796327 0 0"/><geometry><mesh filename="meshes/wheel_frame.stl"/></geometry><material name="frame"/></visual>
    <visual><origin xyz="0 0 0" rpy="-1.570796327 0 0"/><geometry><mesh filename="meshes/wheel_alloy.stl"/></geometry><material name="alloy"/></visual>
    <visual><origin xyz="0 0 0" rpy="-1.570796327 0 0"/><geometry><mesh filename="meshes/wheel_accent.stl"/></geometry><material name="accent"/></visual>
    <visual><origin xyz="0 0 0" rpy="-1.570796327 0 0"/><geometry><mesh filename="meshes/wheel_chrome.stl"/></geometry><material name="chrome"/></visual>
    <collision><origin xyz="0 0 0" rpy="-1.570796327 0 0"/><geometry><cylinder radius="0.39" length="0.26"/></geometry></collision>
  </link>
  <joint name="fl_upper_arm_joint" type="continuous">
    <parent link="chassis"/>
    <child link="fl_upper_arm"/>
    <origin xyz="1.43 0.33 -0.025"/>
    <axis xyz="1 0 0"/>
  </joint>
  <link name="fl_upper_arm">
    <inertial>
      <origin xyz="-0.0725 0.2405 -0.0225"/>
      <mass value="2.6"/>
      <inertia ixx="0.050853068" ixy="0.015052947" ixz="-0.00140828" iyy="0.020117193" iyz="0.004669022" izz="0.069587039"/>
    </inertial>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/fl_upper_arm.stl"/></geometry><material name="arm"/></visual>
  </link>
  <joint name="fl_damper_body_joint" type="continuous">
    <parent link="chassis"/>
    <child link="fl_damper_body"/>
    <origin xyz="1.215 0.42 0.38" rpy="-2.744513208 0 0"/>
    <axis xyz="1 0 0"/>
  </joint>
  <link name="fl_damper_body">
    <inertial><origin xyz="0 0 0.184885099"/><mass value="3.2"/><inertia ixx="0.038421333" ixy="0" ixz="0" iyy="0.038421333" iyz="0" izz="0.00392"/></inertial>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/front_damper_frame.stl"/></geometry><material name="frame"/></visual>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/front_damper_bronze.stl"/></geometry><material name="bronze"/></visual>
    <visual>
      <origin xyz="0 0 0.11"/>
      <geometry><mesh filename="meshes/front_coil.stl"/></geometry>
      <material name="coil"/>
      <coil radius="0.052" wire_radius="0.0095" length="0.487309453" turns="9"/>
    </visual>
  </link>
  <joint name="fl_damper_rod_joint" type="prismatic">
    <parent link="fl_damper_body"/>
    <child link="fl_damper_rod"/>
    <origin xyz="0 0 0.672309453"/>
    <axis xyz="0 0 1"/>
    <limit lower="-0.12362" upper="0.06631" effort="0" velocity="100"/>
    <dynamics stiffness="37490" spring_mount="0.070006" damping="3040"/>
  </joint>
  <link name="fl_damper_rod">
    <inertial><origin xyz="0 0 -0.151269627"/><mass value="1.8"/><inertia ixx="0.014832" ixy="0" ixz="0" iyy="0.014832" iyz="0" izz="0.002205"/></inertial>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/front_damper_rod.stl"/></geometry><material name="chrome"/></visual>
  </link>
  <joint name="fr_lower_arm_joint" type="continuous">
    <parent link="chassis"/>
    <child link="fr_lower_arm"/>
    <origin xyz="1.29 -0.22 -0.205"/>
    <axis xyz="1 0 0"/>
  </joint>
  <link name="fr_lower_arm">
    <inertial>
      <origin xyz="0.008 -0.3165 -0.05"/>
      <mass value="5"/>
      <inertia ixx="0.172030245" ixy="0.004206792" ixz="0.00066458" iyy="0.101776213" iyz="-0.02626554" izz="0.263887709"/>
    </inertial>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/fr_lower_arm.stl"/></geometry><material name="arm"/></visual>
  </link>
  <joint name="fr_upright_joint" type="spherical"><parent link="fr_lower_arm"/><child link="fr_upright"/><origin xyz="0.016 -0.633 -0.1"/></joint>
  <link name="fr_upright">
    <inertial>
      <origin xyz="0.0042 -0.017101801 0.090120568"/>
      <mass value="9"/>
      <inertia ixx="0.035192833" ixy="0.004196693" ixz="-0.000321971" iyy="0.048878913" iyz="-0.00242938" izz="0.033161404"/>
    </inertial>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/fr_upright.stl"/></geometry><material name="frame"/></visual>
    <visual><origin xyz="-0.006 -0.077 0.084" rpy="1.562069681 0 0"/><geometry><mesh filename="meshes/caliper_red.stl"/></geometry><material name="red"/></visual>
    <visual>
      <origin xyz="-0.006 -0.077 0.084" rpy="1.562069681 0 0"/>
      <geometry><mesh filename="meshes/caliper_frame.stl"/></geometry>
      <material name="frame"/>
    </visual>
  </link>
  <joint name="fr_wheel_joint" type="continuous">
    <parent link="fr_upright"/>
    <child link="fr_wheel"/>
    <origin xyz="-0.006 -0.077 0.084" rpy="-0.008726646 0 0"/>
    <axis xyz="0 1 0"/>
  </joint>
  <link name="fr_wheel">
    <inertial><origin xyz="0 0 0"/><mass value="24"/><inertia ixx="1.15" ixy="0" ixz="0" iyy="2" iyz="0" izz="1.15"/></inertial>
    <visual><origin xyz="0 0 0" rpy="1.570796327 0 0"/><geometry><mesh filename="meshes/wheel_rubber.stl"/></geometry><material name="rubber"/></visual>
    <visual><origin xyz="0 0 0" rpy="1.570796327 0 0"/><geometry><mesh filename="meshes/wheel_white.stl"/></geometry><material name="white"/></visual>
    <visual><origin xyz="0 0 0" rpy="1.570796327 0 0"/><geometry><mesh filename="meshes/wheel_frame.stl"/></geometry><material name="frame"/></visual>
    <visual><origin xyz="0 0 0" rpy="1.570796327 0 0"/><geometry><mesh filename="meshes/wheel_alloy.stl"/></geometry><material name="alloy"/></visual>
    <visual><origin xyz="0 0 0" rpy="1.570796327 0 0"/><geometry><mesh filename="meshes/wheel_accent.stl"/></geometry><material name="accent"/></visual>
    <visual><origin xyz="0 0 0" rpy="1.570796327 0 0"/><geometry><mesh filename="meshes/wheel_chrome.stl"/></geometry><material name="chrome"/></visual>
    <collision><origin xyz="0 0 0" rpy="1.570796327 0 0"/><geometry><cylinder radius="0.39" length="0.26"/></geometry></collision>
  </link>
  <joint name="fr_upper_arm_joint" type="continuous">
    <parent link="chassis"/>
    <child link="fr_upper_arm"/>
    <origin xyz="1.43 -0.33 -0.025"/>
    <axis xyz="1 0 0"/>
  </joint>
  <link name="fr_upper_arm">
    <inertial>
      <origin xyz="-0.0725 -0.2405 -0.0225"/>
      <mass value="2.6"/>
      <inertia ixx="0.050853068" ixy="-0.015052947" ixz="-0.00140828" iyy="0.020117193" iyz="-0.004669022" izz="0.069587039"/>
    </inertial>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/fr_upper_arm.stl"/></geometry><material name="arm"/></visual>
  </link>
  <joint name="fr_damper_body_joint" type="continuous">
    <parent link="chassis"/>
    <child link="fr_damper_body"/>
    <origin xyz="1.215 -0.42 0.38" rpy="2.744513208 0 0"/>
    <axis xyz="1 0 0"/>
  </joint>
  <link name="fr_damper_body">
    <inertial><origin xyz="0 0 0.184885099"/><mass value="3.2"/><inertia ixx="0.038421333" ixy="0" ixz="0" iyy="0.038421333" iyz="0" izz="0.00392"/></inertial>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/front_damper_frame.stl"/></geometry><material name="frame"/></visual>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/front_damper_bronze.stl"/></geometry><material name="bronze"/></visual>
    <visual>
      <origin xyz="0 0 0.11"/>
      <geometry><mesh filename="meshes/front_coil.stl"/></geometry>
      <material name="coil"/>
      <coil radius="0.052" wire_radius="0.0095" length="0.487309453" turns="9"/>
    </visual>
  </link>
  <joint name="fr_damper_rod_joint" type="prismatic">
    <parent link="fr_damper_body"/>
    <child link="fr_damper_rod"/>
    <origin xyz="0 0 0.672309453"/>
    <axis xyz="0 0 1"/>
    <limit lower="-0.12362" upper="0.06631" effort="0" velocity="100"/>
    <dynamics stiffness="37490" spring_mount="0.070006" damping="3040"/>
  </joint>
  <link name="fr_damper_rod">
    <inertial><origin xyz="0 0 -0.151269627"/><mass value="1.8"/><inertia ixx="0.014832" ixy="0" ixz="0" iyy="0.014832" iyz="0" izz="0.002205"/></inertial>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/front_damper_rod.stl"/></geometry><material name="chrome"/></visual>
  </link>
  <joint name="rl_lower_arm_joint" type="continuous">
    <parent link="chassis"/>
    <child link="rl_lower_arm"/>
    <origin xyz="-1.315 0.22 -0.205"/>
    <axis xyz="1 0 0"/>
  </joint>
  <link name="rl_lower_arm">
    <inertial>
      <origin xyz="0.0075 0.3165 -0.0525"/>
      <mass value="5"/>
      <inertia ixx="0.17245348" ixy="-0.003943676" ixz="0.000654164" iyy="0.098234066" iyz="0.027578482" izz="0.259918287"/>
    </inertial>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/rl_lower_arm.stl"/></geometry><material name="arm"/></visual>
  </link>
  <joint name="rl_upright_joint" type="spherical"><parent link="rl_lower_arm"/><child link="rl_upright"/><origin xyz="0.015 0.633 -0.105"/></joint>
  <link name="rl_upright">
    <inertial>
      <origin xyz="0.010666667 0.009904052 0.091980862"/>
      <mass value="9"/>
      <inertia ixx="0.03386121" ixy="0.002833127" ixz="-0.000930653" iyy="0.048173472" iyz="0.002739074" izz="0.031575417"/>
    </inertial>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/rl_upright.stl"/></geometry><material name="frame"/></visual>
    <visual><origin xyz="0 0.077 0.087" rpy="-1.557706357 0 0"/><geometry><mesh filename="meshes/caliper_red.stl"/></geometry><material name="red"/></visual>
    <visual><origin xyz="0 0.077 0.087" rpy="-1.557706357 0 0"/><geometry><mesh filename="meshes/caliper_frame.stl"/></geometry><material name="frame"/></visual>
  </link>
  <joint name="rl_wheel_joint" type="continuous">
    <parent link="rl_upright"/>
    <child link="rl_wheel"/>
    <origin xyz="0 0.077 0.087" rpy="0.013089969 0 0"/>
    <axis xyz="0 1 0"/>
  </joint>
  <link name="rl_wheel">
    <inertial><origin xyz="0 0 0"/><mass value="24"/><inertia ixx="1.15" ixy="0" ixz="0" iyy="2" iyz="0" izz="1.15"/></inertial>
    <visual><origin xyz="0 0 0" rpy="-1.570796327 0 0"/><geometry><mesh filename="meshes/wheel_rubber.stl"/></geometry><material name="rubber"/></visual>
    <visual><origin xyz="0 0 0" rpy="-1.570796327 0 0"/><geometry><mesh filename="meshes/wheel_white.stl"/></geometry><material name="white"/></visual>
    <visual><origin xyz="0 0 0" rpy="-1.570796327 0 0"/><geometry><mesh filename="meshes/wheel_frame.stl"/></geometry><material name="frame"/></visual>
    <visual><origin xyz="0 0 0" rpy="-1.570796327 0 0"/><geometry><mesh filename="meshes/wheel_alloy.stl"/></geometry><material name="alloy"/></visual>
    <visual><origin xyz="0 0 0" rpy="-1.570796327 0 0"/><geometry><mesh filename="meshes/wheel_accent.stl"/></geometry><material name="accent"/></visual>
    <visual><origin xyz="0 0 0" rpy="-1.570796327 0 0"/><geometry><mesh filename="meshes/wheel_chrome.stl"/></geometry><material name="chrome"/></visual>
    <collision><origin xyz="0 0 0" rpy="-1.570796327 0 0"/><geometry><cylinder radius="0.39" length="0.26"/></geometry></collision>
  </link>
  <joint name="rl_upper_arm_joint" type="continuous">
    <parent link="chassis"/>
    <child link="rl_upper_arm"/>
    <origin xyz="-1.17 0.33 -0.025"/>
    <axis xyz="1 0 0"/>
  </joint>
  <link name="rl_upper_arm">
    <inertial>
      <origin xyz="-0.065 0.245 -0.025"/>
      <mass value="2.6"/>
      <inertia ixx="0.052845897" ixy="0.013749343" ixz="-0.001402994" iyy="0.019329497" iyz="0.005285405" izz="0.07058714"/>
    </inertial>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/rl_upper_arm.stl"/></geometry><material name="arm"/></visual>
  </link>
  <joint name="rl_tie_rod_joint" type="spherical">
    <parent link="chassis"/>
    <child link="rl_tie_rod"/>
    <origin xyz="-1.14 0.267 -0.1247" rpy="-1.706130366 0 0"/>
    <dynamics damping="0.02"/>
  </joint>
  <link name="rl_tie_rod">
    <inertial><origin xyz="0 0 0.279051559"/><mass value="1.2"/><inertia ixx="0.031747909" ixy="0" ixz="0" iyy="0.031747909" iyz="0" izz="0.0012"/></inertial>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/rear_tie_rod.stl"/></geometry><material name="chrome"/></visual>
  </link>
  <joint name="rl_damper_body_joint" type="continuous">
    <parent link="chassis"/>
    <child link="rl_damper_body"/>
    <origin xyz="-1.385 0.42 0.4" rpy="-2.757337967 0 0"/>
    <axis xyz="1 0 0"/>
  </joint>
  <link name="rl_damper_body">
    <inertial><origin xyz="0 0 0.190733664"/><mass value="3.2"/><inertia ixx="0.040764619" ixy="0" ixz="0" iyy="0.040764619" iyz="0" izz="0.00392"/></inertial>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/rear_damper_frame.stl"/></geometry><material name="frame"/></visual>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/rear_damper_bronze.stl"/></geometry><material name="bronze"/></visual>
    <visual>
      <origin xyz="0 0 0.11"/>
      <geometry><mesh filename="meshes/rear_coil.stl"/></geometry>
      <material name="coil"/>
      <coil radius="0.052" wire_radius="0.0095" length="0.50857696" turns="9"/>
    </visual>
  </link>
  <joint name="rl_damper_rod_joint" type="prismatic">
    <parent link="rl_damper_body"/>
    <child link="rl_damper_rod"/>
    <origin xyz="0 0 0.69357696"/>
    <axis xyz="0 0 1"/>
    <limit lower="-0.13079" upper="0.05708" effort="0" velocity="100"/>
    <dynamics stiffness="52742" spring_mount="0.059421" damping="3930"/>
  </joint>
  <link name="rl_damper_rod">
    <inertial><origin xyz="0 0 -0.156054816"/><mass value="1.8"/><inertia ixx="0.015714363" ixy="0" ixz="0" iyy="0.015714363" iyz="0" izz="0.002205"/></inertial>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/rear_damper_rod.stl"/></geometry><material name="chrome"/></visual>
  </link>
  <joint name="rr_lower_arm_joint" type="continuous">
    <parent link="chassis"/>
    <child link="rr_lower_arm"/>
    <origin xyz="-1.315 -0.22 -0.205"/>
    <axis xyz="1 0 0"/>
  </joint>
  <link name="rr_lower_arm">
    <inertial>
      <origin xyz="0.0075 -0.3165 -0.0525"/>
      <mass value="5"/>
      <inertia ixx="0.17245348" ixy="0.003943676" ixz="0.000654164" iyy="0.098234066" iyz="-0.027578482" izz="0.259918287"/>
    </inertial>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/rr_lower_arm.stl"/></geometry><material name="arm"/></visual>
  </link>
  <joint name="rr_upright_joint" type="spherical"><parent link="rr_lower_arm"/><child link="rr_upright"/><origin xyz="0.015 -0.633 -0.105"/></joint>
  <link name="rr_upright">
    <inertial>
      <origin xyz="0.010666667 -0.009904052 0.091980862"/>
      <mass value="9"/>
      <inertia ixx="0.03386121" ixy="-0.002833127" ixz="-0.000930653" iyy="0.048173472" iyz="-0.002739074" izz="0.031575417"/>
    </inertial>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/rr_upright.stl"/></geometry><material name="frame"/></visual>
    <visual><origin xyz="0 -0.077 0.087" rpy="1.557706357 0 0"/><geometry><mesh filename="meshes/caliper_red.stl"/></geometry><material name="red"/></visual>
    <visual><origin xyz="0 -0.077 0.087" rpy="1.557706357 0 0"/><geometry><mesh filename="meshes/caliper_frame.stl"/></geometry><material name="frame"/></visual>
  </link>
  <joint name="rr_wheel_joint" type="continuous">
    <parent link="rr_upright"/>
    <child link="rr_wheel"/>
    <origin xyz="0 -0.077 0.087" rpy="-0.013089969 0 0"/>
    <axis xyz="0 1 0"/>
  </joint>
  <link name="rr_wheel">
    <inertial><origin xyz="0 0 0"/><mass value="24"/><inertia ixx="1.15" ixy="0" ixz="0" iyy="2" iyz="0" izz="1.15"/></inertial>
    <visual><origin xyz="0 0 0" rpy="1.570796327 0 0"/><geometry><mesh filename="meshes/wheel_rubber.stl"/></geometry><material name="rubber"/></visual>
    <visual><origin xyz="0 0 0" rpy="1.570796327 0 0"/><geometry><mesh filename="meshes/wheel_white.stl"/></geometry><material name="white"/></visual>
    <visual><origin xyz="0 0 0" rpy="1.570796327 0 0"/><geometry><mesh filename="meshes/wheel_frame.stl"/></geometry><material name="frame"/></visual>
    <visual><origin xyz="0 0 0" rpy="1.570796327 0 0"/><geometry><mesh filename="meshes/wheel_alloy.stl"/></geometry><material name="alloy"/></visual>
    <visual><origin xyz="0 0 0" rpy="1.570796327 0 0"/><geometry><mesh filename="meshes/wheel_accent.stl"/></geometry><material name="accent"/></visual>
    <visual><origin xyz="0 0 0" rpy="1.570796327 0 0"/><geometry><mesh filename="meshes/wheel_chrome.stl"/></geometry><material name="chrome"/></visual>
    <collision><origin xyz="0 0 0" rpy="1.570796327 0 0"/><geometry><cylinder radius="0.39" length="0.26"/></geometry></collision>
  </link>
  <joint name="rr_upper_arm_joint" type="continuous">
    <parent link="chassis"/>
    <child link="rr_upper_arm"/>
    <origin xyz="-1.17 -0.33 -0.025"/>
    <axis xyz="1 0 0"/>
  </joint>
  <link name="rr_upper_arm">
    <inertial>
      <origin xyz="-0.065 -0.245 -0.025"/>
      <mass value="2.6"/>
      <inertia ixx="0.052845897" ixy="-0.013749343" ixz="-0.001402994" iyy="0.019329497" iyz="-0.005285405" izz="0.07058714"/>
    </inertial>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/rr_upper_arm.stl"/></geometry><material name="arm"/></visual>
  </link>
  <joint name="rr_tie_rod_joint" type="spherical">
    <parent link="chassis"/>
    <child link="rr_tie_rod"/>
    <origin xyz="-1.14 -0.267 -0.1247" rpy="1.706130366 0 0"/>
    <dynamics damping="0.02"/>
  </joint>
  <link name="rr_tie_rod">
    <inertial><origin xyz="0 0 0.279051559"/><mass value="1.2"/><inertia ixx="0.031747909" ixy="0" ixz="0" iyy="0.031747909" iyz="0" izz="0.0012"/></inertial>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/rear_tie_rod.stl"/></geometry><material name="chrome"/></visual>
  </link>
  <joint name="rr_damper_body_joint" type="continuous">
    <parent link="chassis"/>
    <child link="rr_damper_body"/>
    <origin xyz="-1.385 -0.42 0.4" rpy="2.757337967 0 0"/>
    <axis xyz="1 0 0"/>
  </joint>
  <link name="rr_damper_body">
    <inertial><origin xyz="0 0 0.190733664"/><mass value="3.2"/><inertia ixx="0.040764619" ixy="0" ixz="0" iyy="0.040764619" iyz="0" izz="0.00392"/></inertial>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/rear_damper_frame.stl"/></geometry><material name="frame"/></visual>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/rear_damper_bronze.stl"/></geometry><material name="bronze"/></visual>
    <visual>
      <origin xyz="0 0 0.11"/>
      <geometry><mesh filename="meshes/rear_coil.stl"/></geometry>
      <material name="coil"/>
      <coil radius="0.052" wire_radius="0.0095" length="0.50857696" turns="9"/>
    </visual>
  </link>
  <joint name="rr_damper_rod_joint" type="prismatic">
    <parent link="rr_damper_body"/>
    <child link="rr_damper_rod"/>
    <origin xyz="0 0 0.69357696"/>
    <axis xyz="0 0 1"/>
    <limit lower="-0.13079" upper="0.05708" effort="0" velocity="100"/>
    <dynamics stiffness="52742" spring_mount="0.059421" damping="3930"/>
  </joint>
  <link name="rr_damper_rod">
    <inertial><origin xyz="0 0 -0.156054816"/><mass value="1.8"/><inertia ixx="0.015714363" ixy="0" ixz="0" iyy="0.015714363" iyz="0" izz="0.002205"/></inertial>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/rear_damper_rod.stl"/></geometry><material name="chrome"/></visual>
  </link>
  <joint name="steering_wheel_joint" type="revolute">
    <parent link="chassis"/>
    <child link="steering_wheel"/>
    <origin xyz="0.3 0 0.42" rpy="-1.186823891 0 1.570796327"/>
    <axis xyz="0 0 1"/>
    <limit lower="-6.128181818" upper="6.128181818" effort="250" velocity="100"/>
  </joint>
  <link name="steering_wheel">
    <inertial><origin xyz="0 0 0"/><mass value="2"/><inertia ixx="0.016984" ixy="0" ixz="0" iyy="0.016984" iyz="0" izz="0.032768"/></inertial>
    <visual><origin xyz="0 0 0" rpy="0 0 -1.570796327"/><geometry><mesh filename="meshes/steering_wheel_rubber.stl"/></geometry><material name="rubber"/></visual>
    <visual><origin xyz="0 0 0" rpy="0 0 -1.570796327"/><geometry><mesh filename="meshes/steering_wheel_frame.stl"/></geometry><material name="frame"/></visual>
    <visual><origin xyz="0 0 0" rpy="0 0 -1.570796327"/><geometry><mesh filename="meshes/steering_wheel_accent.stl"/></geometry><material name="accent"/></visual>
    <visual><origin xyz="0 0 0" rpy="0 0 -1.570796327"/><geometry><mesh filename="meshes/steering_wheel_red.stl"/></geometry><material name="red"/></visual>
  </link>
  <joint name="rack_joint" type="prismatic">
    <parent link="chassis"/>
    <child link="rack"/>
    <origin xyz="1.39 0 -0.1176"/>
    <axis xyz="0 1 0"/>
    <limit lower="-0.06941" upper="0.06941" effort="0" velocity="100"/>
    <mimic joint="steering_wheel_joint" multiplier="0.011"/>
  </joint>
  <link name="rack">
    <inertial><origin xyz="0 0 0"/><mass value="3"/><inertia ixx="0.129481" ixy="0" ixz="0" iyy="0.0012" iyz="0" izz="0.129481"/></inertial>
    <visual><origin xyz="-1.39 0 -0.4824"/><geometry><mesh filename="meshes/rack.stl"/></geometry><material name="chrome"/></visual>
  </link>
  <joint name="fl_tie_rod_joint" type="spherical">
    <parent link="rack"/>
    <child link="fl_tie_rod"/>
    <origin xyz="0 0.359 0" rpy="-1.69447535 -0.0152468 -0.122033792"/>
    <dynamics damping="0.02"/>
  </joint>
  <link name="fl_tie_rod">
    <inertial><origin xyz="0 0 0.293474769"/><mass value="1.2"/><inertia ixx="0.035050976" ixy="0" ixz="0" iyy="0.035050976" iyz="0" izz="0.0012"/></inertial>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/front_tie_rod.stl"/></geometry><material name="chrome"/></visual>
  </link>
  <joint name="fr_tie_rod_joint" type="spherical">
    <parent link="rack"/>
    <child link="fr_tie_rod"/>
    <origin xyz="0 -0.359 0" rpy="1.69447535 -0.0152468 0.122033792"/>
    <dynamics damping="0.02"/>
  </joint>
  <link name="fr_tie_rod">
    <inertial><origin xyz="0 0 0.293474769"/><mass value="1.2"/><inertia ixx="0.035050976" ixy="0" ixz="0" iyy="0.035050976" iyz="0" izz="0.0012"/></inertial>
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/front_tie_rod.stl"/></geometry><material name="chrome"/></visual>
  </link>
  <constraints nominal_config="0.0000347 0 0.599710644 1 0 0.000028917 0 0 1 0 0 0 0 0 0 0 0 1 0 0 0 0 0 0 0 0 1 0 0 0 0 0 1 0 0 0 0 0 0 1 0 0 0 0 0 1 0 0 0 0 0 0 0 1 0 0 0 1 0 0 0">
    <pin body1="fl_upper_arm" body2="fl_upright" anchor="-0.145 0.481 -0.045"/>
    <pin body1="fl_tie_rod" body2="fl_upright" anchor="0 0 0.586949538"/>
    <equality body1="fl_lower_arm" body2="fl_damper_rod" anchor="-0.075 0.46 -0.035"><axis xyz="0 1 0"/><axis xyz="0 0 1"/></equality>
    <pin body1="fr_upper_arm" body2="fr_upright" anchor="-0.145 -0.481 -0.045"/>
    <pin body1="fr_tie_rod" body2="fr_upright" anchor="0 0 0.586949538"/>
    <equality body1="fr_lower_arm" body2="fr_damper_rod" anchor="-0.075 -0.46 -0.035"><axis xyz="0 1 0"/><axis xyz="0 0 1"/></equality>
    <pin body1="rl_upper_arm" body2="rl_upright" anchor="-0.13 0.49 -0.05"/>
    <pin body1="rl_tie_rod" body2="rl_upright" anchor="0 0 0.558103118"/>
    <equality body1="rl_lower_arm" body2="rl_damper_rod" anchor="-0.07 0.46 -0.038"><axis xyz="0 1 0"/><axis xyz="0 0 1"/></equality>
    <pin body1="rr_upper_arm" body2="rr_upright" anchor="-0.13 -0.49 -0.05"/>
    <pin body1="rr_tie_rod" body2="rr_upright" anchor="0 0 0.558103118"/>
    <equality body1="rr_lower_arm" body2="rr_damper_rod" anchor="-0.07 -0.46 -0.038"><axis xyz="0 1 0"/><axis xyz="0 0 1"/></equality>
  </constraints>
  <wishbone version="1">
    <tyre radius="0.39" width="0.26" radial_stiffness="180000" radial_damping="500" lateral_stiffness="110000" lateral_damping="400" longitudinal_stiffness="220000" longitudinal_damping="400" grip="1.2" sliding_grip="0.84" peak_slip_ratio="0.12" peak_slip_angle="0.122" rated_load="2200" load_sensitivity="0.1" cornering_coefficient="24.3" rolling_resistance="0.015"/>
    <drive front_share="0.3"/>
    <brakes torque="6500" front_share="0.74" handbrake_torque="3200"/>
    <aero drag_area="1.3" downforce_area="0.3"/>
    <engine curve_rpm="1000 2500 4000 5500 6800 7500" curve_torque="110 155 180 190 175 152" inertia="0.07" idle_rpm="1000" limit_rpm="7500" braking_torque="40"/>
    <clutch torque="280" launch_rpm="4500"/>
    <gearbox ratios="2.8 2.05 1.58 1.25 1" reverse_ratio="4.2" final_drive="7" efficiency="0.92" shift_time="0.12"/>
    <front_differential type="limited-slip" preload="20" power_lock="0.2" coast_lock="0"/>
    <centre_differential type="limited-slip" preload="60" power_lock="0.2" coast_lock="0.1"/>
    <rear_differential type="limited-slip" preload="60" power_lock="0.45" coast_lock="0.2"/>
    <anti_roll_bar axle="front" stiffness="9000"/>
    <anti_roll_bar axle="rear" stiffness="5000"/>
    <stop joint="fl_damper_rod_joint" limit="lower" length="0.03" force="40000"/>
    <stop joint="fl_damper_rod_joint" limit="upper" length="0.01" force="8000"/>
    <stop joint="fr_damper_rod_joint" limit="lower" length="0.03" force="40000"/>
    <stop joint="fr_damper_rod_joint" limit="upper" length="0.01" force="8000"/>
    <stop joint="rl_damper_rod_joint" limit="lower" length="0.03" force="40000"/>
    <stop joint="rl_damper_rod_joint" limit="upper" length="0.01" force="8000"/>
    <stop joint="rr_damper_rod_joint" limit="lower" length="0.03" force="40000"/>
    <stop joint="rr_damper_rod_joint" limit="upper" length="0.01" force="8000"/>
  </wishbone>
</robot>
