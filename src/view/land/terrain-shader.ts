// The terrain's shaders. Heights come from the grids, so that one small mesh serves every chunk.

import { REACH, SLIDE_FROM } from './chunks.ts';
import { glsl } from './daylight.ts';
import { DETAIL_GLSL, MAPS_GLSL, PATCHES_GLSL } from './ground-glsl.ts';
import { VERGE } from './relief.ts';

export const TERRAIN_VERTEX = /* glsl */ `
  ${MAPS_GLSL}
  uniform highp sampler2D nearHeights, farHeights;
  // The camera's x and y, and its height over the ground.
  uniform vec3 eye;
  uniform float quads;
  // The south-west corner and the side. 'position' counts quads from that corner.
  attribute vec3 chunk;

  // The quadratic B-spline on which the tyres roll: see world/terrain.ts.
  float spline(highp sampler2D heights, vec2 at, float edge) {
    float count = float(textureSize(heights, 0).x);
    vec2 held = clamp(0.5 * (at / edge * (count - 1.0) + count), 1.5, count - 1.5);
    vec2 t = fract(held);
    vec2 before = 0.5 * (1.0 - t) * (1.0 - t);
    vec2 after = 0.5 * t * t;
    vec3 across = vec3(before.x, 1.0 - before.x - after.x, after.x);
    vec3 rows;
    for (int i = 0; i < 3; i++) {
      ivec2 node = ivec2(held) + ivec2(0, i - 1);
      rows[i] = dot(across, vec3(
        texelFetch(heights, node - ivec2(1, 0), 0).r,
        texelFetch(heights, node, 0).r,
        texelFetch(heights, node + ivec2(1, 0), 0).r));
    }
    return dot(rows, vec3(before.y, 1.0 - before.y - after.y, after.y));
  }

  vec3 place() {
    vec2 rest = chunk.xy + chunk.z * (position.xy / quads);
    float range = length(vec3(rest - eye.xy, eye.z)) / (${REACH} * chunk.z);
    float slide = smoothstep(${SLIDE_FROM}, 1.0, range);
    vec2 at = chunk.xy + chunk.z * ((position.xy - slide * mod(position.xy, 2.0)) / quads);
    float beyond = smoothstep(0.0, ${VERGE}.0, pastEdge(at));
    float z = 0.0;
    if (beyond < 1.0) z += (1.0 - beyond) * spline(nearHeights, at, nearEdge);
    if (beyond > 0.0) z += beyond * spline(farHeights, at, farEdge);
    return vec3(at, z);
  }
`;

const MARKINGS = /* glsl */ `
  // The start line's middle, and the unit vector along the track there.
  uniform vec4 startLine;
  uniform float trackWidth;
  // The pit lane's middle, along and across from the start line, and half its length and width.
  uniform vec4 pitLane;
  const float SQUARE = 0.5;
  // m: between grid boxes, and from the line to the front of the first.
  const float BOX_PITCH = 5.0;
  const float FIRST_BOX = 4.0;
  const float BOXES = 6.0;

  // The paint's colour, and how much of the ground it covers.
  vec4 markings(Footprint here) {
    mat2 toTrack = mat2(startLine.z, -startLine.w, startLine.w, startLine.z);
    vec2 at = toTrack * (here.at - startLine.xy);
    vec2 pixel = abs(toTrack * here.dx) + abs(toTrack * here.dy);
    float line = stripe(at.x, 1.5 * SQUARE, pixel.x) * stripe(at.y, 0.5 * trackWidth, pixel.y);
    vec2 wave = sin(PI * (at / SQUARE + vec2(0.5, 0.0))) * SQUARE / (0.5 * PI * pixel + 1e-5);
    wave = clamp(wave, -1.0, 1.0);
    float dark = line > 0.0 ? 0.5 + 0.5 * wave.x * wave.y : 0.0;

    float box = clamp(floor((0.5 - FIRST_BOX - at.x) / BOX_PITCH), 0.0, BOXES - 1.0);
    float side = 1.0 - 2.0 * mod(box, 2.0);
    vec2 inBox = at + vec2(FIRST_BOX + box * BOX_PITCH, side * 0.23 * trackWidth);
    float front = stripe(inBox.x, 0.08, pixel.x) * stripe(inBox.y, 1.35, pixel.y);
    float sides = stripe(inBox.x + 0.8, 0.8, pixel.x) * stripe(abs(inBox.y) - 1.29, 0.06, pixel.y);

    vec2 inLane = at - pitLane.xy;
    float dashes = stripe(mod(inLane.x, 3.0) - 1.5, 0.8, pixel.x) * stripe(inLane.y, 0.07, pixel.y);
    float edges = stripe(abs(inLane.y) - pitLane.w, 0.09, pixel.y);
    float lane = max(dashes, edges) * stripe(inLane.x, pitLane.z, pixel.x);
    float covered = max(max(line, lane), max(front, sides));
    return vec4(mix(${glsl('#e9e4d8')}, ${glsl('#2b2926')}, dark), covered);
  }
`;

export const TERRAIN_FRAGMENT = /* glsl */ `
  ${PATCHES_GLSL}
  ${MAPS_GLSL}
  ${DETAIL_GLSL}
  ${MARKINGS}

  struct Noises { vec4 specks; vec4 patches; vec4 regions; };

  vec3 colourOf(float layer, vec4 grain, Noises noises) {
    vec4 specks = noises.specks;
    vec4 patches = noises.patches;
    if (layer == meadowLayer) {
      vec3 green = mix(meadowColour(patches, noises.regions), STRAW, 0.6 * grain.w);
      return green * grain.z * (1.0 + 0.7 * specks.b + 0.5 * patches.a);
    }
    if (layer == rockLayer) return rockColour(grain, patches);
    if (layer == gravelLayer) {
      vec3 chips = mix(${glsl('#ab987c')}, ${glsl('#938f88')}, grain.w + patches.g);
      return chips * grain.z * (1.0 + 0.4 * patches.r);
    }
    float damp = smoothstep(-0.35, 0.35, patches.r + 0.5 * specks.g);
    vec3 earth = layer == packedDirtLayer
      ? mix(${glsl('#a68b6e')}, ${glsl('#957a5f')}, damp)
      : mix(${glsl('#b39a78')}, ${glsl('#9d8264')}, damp);
    return mix(earth, ${glsl('#a8a094')}, grain.w * grain.w) * grain.z;
  }

  // The layers with the greatest shares so far, and the three greatest shares.
  struct Ranking { vec2 layers; vec3 shares; };
  Ranking rank(Ranking best, float layer, float share) {
    if (share > best.shares.x) return Ranking(vec2(layer, best.layers.x), vec3(share, best.shares.xy));
    if (share > best.shares.y) {
      return Ranking(vec2(best.layers.x, layer), vec3(best.shares.x, share, best.shares.y));
    }
    best.shares.z = max(best.shares.z, share);
    return best;
  }

  struct Blend { vec3 colour; vec2 slope; };

  // 'cover' holds the shares of packed dirt, loose dirt, gravel and rock; the rest is meadow.
  // Only the two commonest are looked up, and the bright, high parts of each show through the other.
  Blend blendMaterials(vec4 cover, Footprint here, Noises noises) {
    vec4 specks = noises.specks;
    float meadow = (1.0 - dot(cover, vec4(1.0))) * max(0.1, 1.0 + 2.4 * specks.b + noises.patches.b);
    Ranking best = Ranking(vec2(meadowLayer), vec3(max(meadow, 0.0), 0.0, 0.0));
    best = rank(best, packedDirtLayer, cover.x);
    best = rank(best, looseDirtLayer, cover.y * (1.0 + specks.g));
    best = rank(best, gravelLayer, cover.z * (1.0 - specks.g));
    best = rank(best, rockLayer, cover.w * max(0.1, 1.0 + 2.0 * specks.r));
    vec4 first = grainOf(best.layers.x, here, specks.rg);
    vec4 second = grainOf(best.layers.y, here, specks.rg);
    // Less the third share, so that a material has faded out by the time that it loses its place.
    vec2 weights = (best.shares.xy - best.shares.z + 1e-3) * (0.25 + vec2(first.z, second.z));
    weights *= weights * weights;
    float share = weights.y / (weights.x + weights.y);
    return Blend(
      mix(colourOf(best.layers.x, first, noises), colourOf(best.layers.y, second, noises), share),
      mix(first.xy, second.xy, share));
  }

  // Grooves left by earlier cars: a noise drawn out along the racing line. Returns their
  // brightness about zero in z, and their slopes in xy.
  vec3 groovesAt(vec2 at) {
    float lane = lookUp(laneMap, at, nearEdge).r;
    vec2 left = vec2(
      lookUp(laneMap, at + vec2(0.5, 0.0), nearEdge).r - lane,
      lookUp(laneMap, at + vec2(0.0, 0.5), nearEdge).r - lane);
    vec4 groove = texture(noise, vec2(lane / 5.0, 0.0) + at / 310.0) - 0.5;
    float fade = smoothstep(7.0, 3.0, abs(lane));
    return fade * vec3(left * (groove.a + groove.b), 0.6 * groove.g + 0.45 * groove.b);
  }

  vec4 paint() {
    vec2 at = vWorld.xy;
    vec4 specks = texture(noise, ASKEW * at / 9.7) - 0.5;
    vec4 patches = patchesAt(at);
    vec4 regions = regionsAt(at);
    Footprint here = footprint(at);

    float beyond = smoothstep(-1.0, 8.0, pastEdge(at));
    vec4 shape = lookUp(nearShape, at, nearEdge);
    vec4 hills = lookUp(farShape, at, farEdge);
    vec2 slope = mix(slopeOf(shape), slopeOf(hills) + 0.3 * regions.ba, beyond);
    vec3 shade = mix(lookUp(shadeMap, at, nearEdge).rgb, vec3(1.0), beyond);
    float crag = smoothstep(0.6, 0.85, length(slope) + 0.5 * regions.b) * (1.0 - hills.b);
    vec4 cover = mix(lookUp(coverMap, at, nearEdge), vec4(0.0, 0.0, 0.0, crag), beyond);
    // Grit and earth gather on level rock.
    float buried = cover.w * smoothstep(0.35, 0.15, length(slope));
    cover += buried * vec4(0.0, 0.36 + patches.b, 0.36 - patches.b, -0.72);

    Blend ground = blendMaterials(cover, here, Noises(specks, patches, regions));
    // Rock, enlarged, lends every material its lumps at distances where its own grain is lost.
    vec4 lumps = swatch(rockLayer, here, ASKEW * ASKEW / 17.0);
    float rugged = cover.w * smoothstep(0.2, 0.5, length(slope));
    vec3 colour = ground.colour * mix(1.0, lumps.z, 0.15 + 0.6 * rugged);
    colour *= 1.0 + 0.25 * specks.a + 0.25 * patches.b - 0.3 * buried;
    slope += 0.75 * ground.slope + (0.12 + 0.2 * cover.y + 0.6 * rugged) * lumps.xy;
    // Beds of rock lie nearly level, and weather into ledges.
    vec4 beds = texture(noise, vec2(0.04 * vWorld.z + 0.04 * patches.r, 0.008 * (at.x + at.y)));
    float ledge = smoothstep(0.42, 0.52, beds.b + 0.35 * specks.g);
    colour *= 1.0 + rugged * (0.25 * ledge + 0.7 * beds.r - 0.42);
    slope *= 1.0 + rugged * (0.3 - 0.6 * ledge);

    vec3 grooves = groovesAt(at) * (1.0 - beyond) * (cover.x + 0.6 * cover.y + 0.3 * cover.z);
    slope += 0.9 * grooves.xy;
    colour *= 1.0 + 0.9 * grooves.z;
    float racingLine = shape.b * (1.0 - beyond) * (1.0 - 1.6 * grooves.z + 0.6 * patches.g);
    colour *= mix(vec3(1.0), vec3(0.5, 0.48, 0.49), racingLine);
    // Crests dry out and hollows stay damp, which shows the bumps even when lit head-on.
    colour *= 1.0 + 1.1 * clamp(shape.a - 0.5, -0.2, 0.2) * (1.0 - beyond);

    vec4 painted = markings(here);
    float worn = smoothstep(0.0, 0.45, specks.a + specks.b + grooves.z + 0.15 * racingLine);
    colour = mix(colour, painted.rgb, painted.a * (0.85 - 0.6 * worn));
    vec3 canopy = ${glsl('#384d35')} * (1.0 + 2.0 * regions.a);
    colour = mix(colour, canopy, 0.9 * smoothstep(0.25, 0.75, hills.b + regions.a));

    vec3 normal = normalize(vec3(-slope, 1.0));
    float sun = shade.r * sunPastSolids(shade.g) * (0.6 + 0.4 * shade.b);
    return vec4(colour * daylight(normal, sun, shade.b), 1.0);
  }
`;
