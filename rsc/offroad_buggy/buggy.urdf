<?xml version="1.0"?>
<!-- Generated from a design table. Edit the table, not this file. -->
<robot name="offroad_buggy">
  <material name="body"><color rgba="0.9 0.42 0.08 1"/></material>
  <material name="frame"><color rgba="0.16 0.17 0.19 1"/></material>
  <material name="arm"><color rgba="0.78 0.12 0.1 1"/></material>
  <material name="alloy"><color rgba="0.68 0.7 0.73 1"/></material>
  <material name="chrome"><color rgba="0.88 0.89 0.92 1"/></material>
  <material name="rubber"><color rgba="0.07 0.07 0.07 1"/></material>
  <material name="coil"><color rgba="0.15 0.7 0.25 1"/></material>
  <link name="chassis">
    <inertial><origin xyz="-0.13 0 0.06"/><mass value="708"/><inertia ixx="150" ixy="0" ixz="0" iyy="640" iyz="0" izz="680"/></inertial>
    <visual><origin xyz="-0.01 0 -0.075"/><geometry><box size="3.18 0.38 0.31"/></geometry><material name="body"/></visual>
    <visual><origin xyz="-0.025 0 -0.025"/><geometry><box size="1.55 1.16 0.41"/></geometry><material name="body"/></visual>
    <visual><origin xyz="1.16 0 0.2"/><geometry><box size="1.12 0.58 0.24"/></geometry><material name="body"/></visual>
    <visual><origin xyz="-1.25 0 0.24"/><geometry><box size="0.9 0.58 0.32"/></geometry><material name="body"/></visual>
    <visual>
      <origin xyz="0.475 0.53 0.575" rpy="0.149201063 -0.564576686 -0.080256198"/>
      <geometry><cylinder radius="0.022" length="0.945621489"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="0.475 -0.53 0.575" rpy="-0.149201063 -0.564576686 0.080256198"/>
      <geometry><cylinder radius="0.022" length="0.945621489"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="-0.22 0.48 0.97" rpy="-1.570796327 0 1.570796327"/>
      <geometry><cylinder radius="0.022" length="0.88"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="-0.22 -0.48 0.97" rpy="-1.570796327 0 1.570796327"/>
      <geometry><cylinder radius="0.022" length="0.88"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="-0.72 0.53 0.575" rpy="-3.014273587 0.148377898 0.018922201"/>
      <geometry><cylinder radius="0.022" length="0.805294977"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="-0.72 -0.53 0.575" rpy="3.014273587 0.148377898 -0.018922201"/>
      <geometry><cylinder radius="0.022" length="0.805294977"/></geometry>
      <material name="frame"/>
    </visual>
    <visual><origin xyz="0.22 0 0.97" rpy="1.570796327 0 0"/><geometry><cylinder radius="0.022" length="0.96"/></geometry><material name="frame"/></visual>
    <visual><origin xyz="-0.66 0 0.97" rpy="1.570796327 0 0"/><geometry><cylinder radius="0.022" length="0.96"/></geometry><material name="frame"/></visual>
    <visual>
      <origin xyz="-1.0225 0.45 0.685" rpy="-2.236044218 0.040136404 1.621896683"/>
      <geometry><cylinder radius="0.022" length="0.924188834"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="-1.0225 -0.45 0.685" rpy="-2.236044218 -0.040136404 1.519695971"/>
      <geometry><cylinder radius="0.022" length="0.924188834"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="-1.5625 0.36 0.27" rpy="-2.185931928 0.156092174 1.787358947"/>
      <geometry><cylinder radius="0.022" length="0.456097577"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="-1.5625 -0.36 0.27" rpy="-2.185931928 -0.156092174 1.354233706"/>
      <geometry><cylinder radius="0.022" length="0.456097577"/></geometry>
      <material name="frame"/>
    </visual>
    <visual><origin xyz="-1.74 0 0.14" rpy="1.570796327 0 0"/><geometry><cylinder radius="0.022" length="0.6"/></geometry><material name="frame"/></visual>
    <visual>
      <origin xyz="0.9175 0.49 0.365" rpy="1.521752564 -0.011519939 1.340271082"/>
      <geometry><cylinder radius="0.022" length="0.611984477"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="0.9175 -0.49 0.365" rpy="1.521752564 0.011519939 1.801321572"/>
      <geometry><cylinder radius="0.022" length="0.611984477"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="1.4875 0.36 0.26" rpy="1.978319398 0.079696593 1.388425268"/>
      <geometry><cylinder radius="0.022" length="0.607474279"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="1.4875 -0.36 0.26" rpy="1.978319398 -0.079696593 1.753167385"/>
      <geometry><cylinder radius="0.022" length="0.607474279"/></geometry>
      <material name="frame"/>
    </visual>
    <visual><origin xyz="1.76 0 0.14" rpy="1.570796327 0 0"/><geometry><cylinder radius="0.022" length="0.6"/></geometry><material name="frame"/></visual>
    <visual><origin xyz="1.215 0 0.38" rpy="1.570796327 0 0"/><geometry><cylinder radius="0.022" length="0.84"/></geometry><material name="frame"/></visual>
    <visual><origin xyz="-1.385 0 0.4" rpy="1.570796327 0 0"/><geometry><cylinder radius="0.022" length="0.84"/></geometry><material name="frame"/></visual>
    <visual>
      <origin xyz="1.665 0.26 -0.0325" rpy="2.884278964 0.478595585 -0.120599858"/>
      <geometry><cylinder radius="0.022" length="0.401901729"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="1.665 -0.26 -0.0325" rpy="-2.884278964 0.478595585 0.120599858"/>
      <geometry><cylinder radius="0.022" length="0.401901729"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="1.16 0.22 -0.205" rpy="-1.570796327 0 1.570796327"/>
      <geometry><cylinder radius="0.022" length="0.82"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="1.16 -0.22 -0.205" rpy="-1.570796327 0 1.570796327"/>
      <geometry><cylinder radius="0.022" length="0.82"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="-1.655 0.26 -0.0325" rpy="2.889834632 -0.43516328 0.108009351"/>
      <geometry><cylinder radius="0.022" length="0.392842208"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="-1.655 -0.26 -0.0325" rpy="-2.889834632 -0.43516328 -0.108009351"/>
      <geometry><cylinder radius="0.022" length="0.392842208"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="-1.185 0.22 -0.205" rpy="1.570796327 0 1.570796327"/>
      <geometry><cylinder radius="0.022" length="0.77"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="-1.185 -0.22 -0.205" rpy="1.570796327 0 1.570796327"/>
      <geometry><cylinder radius="0.022" length="0.77"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="1.2475 0.3 0.0375" rpy="-2.654135347 -0.392679159 -0.200144866"/>
      <geometry><cylinder radius="0.022" length="0.153133928"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="1.2475 -0.3 0.0375" rpy="2.654135347 -0.392679159 0.200144866"/>
      <geometry><cylinder radius="0.022" length="0.153133928"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="1.4725 0.33 -0.025" rpy="1.570796327 0 1.570796327"/>
      <geometry><cylinder radius="0.022" length="0.385"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="1.4725 -0.33 -0.025" rpy="1.570796327 0 1.570796327"/>
      <geometry><cylinder radius="0.022" length="0.385"/></geometry>
      <material name="frame"/>
    </visual>
    <visual><origin xyz="1.665 0 -0.025" rpy="1.570796327 0 0"/><geometry><cylinder radius="0.022" length="0.66"/></geometry><material name="frame"/></visual>
    <visual>
      <origin xyz="-1.14 0.235 -0.165" rpy="-0.35877067 0 0"/>
      <geometry><cylinder radius="0.022" length="0.085440037"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="-1.14 -0.235 -0.165" rpy="0.35877067 0 0"/>
      <geometry><cylinder radius="0.022" length="0.085440037"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="-1.14 0.29 -0.075" rpy="-0.674740942 0 0"/>
      <geometry><cylinder radius="0.022" length="0.128062485"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="-1.14 -0.29 -0.075" rpy="0.674740942 0 0"/>
      <geometry><cylinder radius="0.022" length="0.128062485"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="-1.3425 0.3 0.0375" rpy="-2.628811142 -0.490623289 -0.259306951"/>
      <geometry><cylinder radius="0.022" length="0.16263456"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="-1.3425 -0.3 0.0375" rpy="2.628811142 -0.490623289 0.259306951"/>
      <geometry><cylinder radius="0.022" length="0.16263456"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="-1.05 0.33 -0.025" rpy="1.570796327 0 1.570796327"/>
      <geometry><cylinder radius="0.022" length="0.5"/></geometry>
      <material name="frame"/>
    </visual>
    <visual>
      <origin xyz="-1.05 -0.33 -0.025" rpy="1.570796327 0 1.570796327"/>
      <geometry><cylinder radius="0.022" length="0.5"/></geometry>
      <material name="frame"/>
    </visual>
    <collision><origin xyz="-0.02 0 -0.065"/><geometry><box size="3.2 0.48 0.33"/></geometry></collision>
    <collision><origin xyz="-0.025 0 0.01"/><geometry><box size="1.55 1.2 0.48"/></geometry></collision>
    <collision><origin xyz="-0.21 0 0.625"/><geometry><box size="1.02 1.04 0.75"/></geometry></collision>
    <collision><origin xyz="1.265 0 0.24"/><geometry><box size="1.03 0.84 0.28"/></geometry></collision>
    <collision><origin xyz="-1.24 0 0.275"/><geometry><box size="1.04 0.84 0.35"/></geometry></collision>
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
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/fl_upright.stl"/></geometry><material name="alloy"/></visual>
  </link>
  <joint name="fl_wheel_joint" type="continuous">
    <parent link="fl_upright"/>
    <child link="fl_wheel"/>
    <origin xyz="-0.006 0.077 0.084" rpy="0.008726646 0 0"/>
    <axis xyz="0 1 0"/>
  </joint>
  <link name="fl_wheel">
    <inertial><origin xyz="0 0 0"/><mass value="24"/><inertia ixx="1.15" ixy="0" ixz="0" iyy="2" iyz="0" izz="1.15"/></inertial>
    <visual><origin xyz="0 0 0" rpy="-1.570796327 0 0"/><geometry><cylinder radius="0.39" length="0.26"/></geometry><material name="rubber"/></visual>
    <visual><origin xyz="0 0.0675 0" rpy="-1.570796327 0 0"/><geometry><cylinder radius="0.216" length="0.135"/></geometry><material name="alloy"/></visual>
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
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/front_damper_body.stl"/></geometry><material name="alloy"/></visual>
    <visual><origin xyz="0 0 0.11"/><geometry><mesh filename="meshes/front_coil.stl"/></geometry><material name="coil"/></visual>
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
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/fr_upright.stl"/></geometry><material name="alloy"/></visual>
  </link>
  <joint name="fr_wheel_joint" type="continuous">
    <parent link="fr_upright"/>
    <child link="fr_wheel"/>
    <origin xyz="-0.006 -0.077 0.084" rpy="-0.008726646 0 0"/>
    <axis xyz="0 1 0"/>
  </joint>
  <link name="fr_wheel">
    <inertial><origin xyz="0 0 0"/><mass value="24"/><inertia ixx="1.15" ixy="0" ixz="0" iyy="2" iyz="0" izz="1.15"/></inertial>
    <visual><origin xyz="0 0 0" rpy="1.570796327 0 0"/><geometry><cylinder radius="0.39" length="0.26"/></geometry><material name="rubber"/></visual>
    <visual><origin xyz="0 -0.0675 0" rpy="1.570796327 0 0"/><geometry><cylinder radius="0.216" length="0.135"/></geometry><material name="alloy"/></visual>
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
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/front_damper_body.stl"/></geometry><material name="alloy"/></visual>
    <visual><origin xyz="0 0 0.11"/><geometry><mesh filename="meshes/front_coil.stl"/></geometry><material name="coil"/></visual>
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
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/rl_upright.stl"/></geometry><material name="alloy"/></visual>
  </link>
  <joint name="rl_wheel_joint" type="continuous">
    <parent link="rl_upright"/>
    <child link="rl_wheel"/>
    <origin xyz="0 0.077 0.087" rpy="0.013089969 0 0"/>
    <axis xyz="0 1 0"/>
  </joint>
  <link name="rl_wheel">
    <inertial><origin xyz="0 0 0"/><mass value="24"/><inertia ixx="1.15" ixy="0" ixz="0" iyy="2" iyz="0" izz="1.15"/></inertial>
    <visual><origin xyz="0 0 0" rpy="-1.570796327 0 0"/><geometry><cylinder radius="0.39" length="0.26"/></geometry><material name="rubber"/></visual>
    <visual><origin xyz="0 0.0675 0" rpy="-1.570796327 0 0"/><geometry><cylinder radius="0.216" length="0.135"/></geometry><material name="alloy"/></visual>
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
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/rear_damper_body.stl"/></geometry><material name="alloy"/></visual>
    <visual><origin xyz="0 0 0.11"/><geometry><mesh filename="meshes/rear_coil.stl"/></geometry><material name="coil"/></visual>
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
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/rr_upright.stl"/></geometry><material name="alloy"/></visual>
  </link>
  <joint name="rr_wheel_joint" type="continuous">
    <parent link="rr_upright"/>
    <child link="rr_wheel"/>
    <origin xyz="0 -0.077 0.087" rpy="-0.013089969 0 0"/>
    <axis xyz="0 1 0"/>
  </joint>
  <link name="rr_wheel">
    <inertial><origin xyz="0 0 0"/><mass value="24"/><inertia ixx="1.15" ixy="0" ixz="0" iyy="2" iyz="0" izz="1.15"/></inertial>
    <visual><origin xyz="0 0 0" rpy="1.570796327 0 0"/><geometry><cylinder radius="0.39" length="0.26"/></geometry><material name="rubber"/></visual>
    <visual><origin xyz="0 -0.0675 0" rpy="1.570796327 0 0"/><geometry><cylinder radius="0.216" length="0.135"/></geometry><material name="alloy"/></visual>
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
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/rear_damper_body.stl"/></geometry><material name="alloy"/></visual>
    <visual><origin xyz="0 0 0.11"/><geometry><mesh filename="meshes/rear_coil.stl"/></geometry><material name="coil"/></visual>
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
    <visual><origin xyz="0 0 0"/><geometry><mesh filename="meshes/steering_wheel.stl"/></geometry><material name="rubber"/></visual>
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
    <visual><origin xyz="0 0 0" rpy="-1.570796327 0 0"/><geometry><cylinder radius="0.014" length="0.718"/></geometry><material name="chrome"/></visual>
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
    <tyre radius="0.39" width="0.26" radial_stiffness="180000" radial_damping="500" lateral_stiffness="110000" lateral_damping="400" longitudinal_stiffness="220000" longitudinal_damping="400" grip="1.15" sliding_grip="0.8" peak_slip_ratio="0.12" peak_slip_angle="0.14" rated_load="2200" load_sensitivity="0.1" rolling_resistance="0.015"/>
    <drive torque="3000" power="110000" front_share="0.4" top_speed="38" reverse_speed="8"/>
    <brakes torque="6500" front_share="0.74" handbrake_torque="3200"/>
    <aero drag_area="1.3"/>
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
