#version 300 es
precision highp float;
precision highp int;

uniform vec3 paper;
uniform float pixel;

in vec2 local;
flat in vec4 colour;
flat in vec4 size;
flat in int shape;
out vec4 fragment;

const int DISC = 0, SQUARE = 1, LINE = 2, ARROW = 3, LOOP = 4, ROUNDED = 5;
const float TURN = 6.2831853;

// The share of a pixel that a band covers. A line thinner than a pixel is that much paler.
float cover(float at, float low, float high) {
  return max(min(at + 0.5, high) - max(at - 0.5, low), 0.0);
}

void main() {
  vec3 ink = colour.rgb;
  float alpha;
  if (shape == LINE) {
    alpha = cover(local.y, -0.5 * size.x, 0.5 * size.x);
  } else if (shape == ROUNDED) {
    float away = length(local - vec2(clamp(local.x, 0.0, size.y), 0.0));
    alpha = cover(away, -0.5 * size.x, 0.5 * size.x);
  } else if (shape == ARROW) {
    float left = size.y - local.x;
    alpha = cover(local.y, 0.0, left < size.z ? size.w * left / size.z : size.x);
  } else if (shape == LOOP) {
    alpha = cover(length(local) - size.y, -0.5 * size.x, 0.5 * size.x);
  } else if (shape == SQUARE) {
    float away = max(abs(local.x), abs(local.y));
    alpha = cover(away, -1.05 * size.x, 1.05 * size.x);
    ink = mix(ink, paper, cover(away, -0.6 * size.x, 0.6 * size.x));
  } else {
    float away = length(local), rim = clamp(0.2 * (size.x - 1.4 * pixel), 0.0, pixel);
    alpha = cover(away, -size.x, size.x + 0.5 * rim);
    ink = mix(ink, paper, cover(away, size.x - 0.5 * rim, size.x + 2.0) * min(rim, 1.0));
    if (size.z > 0.0) {
      // A slice, in shares of a turn clockwise from the top, with a hairline at its edges.
      float turn = fract(atan(local.x, local.y) / TURN);
      float toEdge = min(turn - size.y, size.z - turn) * TURN * away;
      alpha *= float(turn >= size.y && turn < size.z);
      ink = mix(ink, paper, cover(toEdge, -0.25 * rim, 0.25 * rim));
    }
  }
  fragment = vec4(ink, alpha * colour.a);
}
