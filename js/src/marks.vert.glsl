#version 300 es
// Every mark is a quad that reads its own data from textures. Lengths are in device pixels.
precision highp float;
precision highp int;
precision highp sampler2D;

uniform sampler2D discs, discColours, arcs, links, linkColours;
uniform vec2 viewport, origin;
uniform float zoom, radiusScale, leastRadius, widthScale, leastWidth, pixel;
uniform bool drawsLinks, hasArcs;

out vec2 local;
flat out vec4 colour;
// A disc's radius, then a slice's start and end.
// A link's width, then an arrow's reach, head and barb, or a loop's radius.
flat out vec4 size;
flat out int shape;

const int DISC = 0, SQUARE = 1, LINE = 2, ARROW = 3, LOOP = 4, ROUNDED = 5;
// The kinds of link in paint.ts.
const float PLAIN = 0.0, WITH_HEAD = 1.0, STRETCH = 3.0, BARB = 4.0;

vec4 fetch(sampler2D data, int index) {
  return texelFetch(data, ivec2(index & 4095, index >> 12), 0);
}

float radiusOf(vec4 disc) {
  return max(disc.z * radiusScale, leastRadius);
}

vec2 placeDisc(int turn, vec2 corner) {
  int index = int(fetch(discs, turn).w);
  vec4 disc = fetch(discs, index);
  colour = fetch(discColours, index);
  shape = disc.z < 0.0 ? SQUARE : DISC;
  size = vec4(max(radiusOf(disc), 0.4 * pixel), hasArcs ? fetch(arcs, index).xy : vec2(0.0), 0.0);
  local = (2.0 * corner - 1.0) * (size.x * 1.1 + 1.0);
  return origin + disc.xy * zoom + local;
}

vec2 placeLink(int index, vec2 corner) {
  vec4 link = fetch(links, index);
  vec4 source = fetch(discs, int(link.x)), target = fetch(discs, int(link.y));
  colour = fetch(linkColours, index);
  float width = clamp(link.z * widthScale, leastWidth, viewport.y);
  vec2 start = origin + source.xy * zoom;
  if (link.x == link.y) {
    shape = LOOP;
    float radius = 0.6 * radiusOf(source) + 0.5 * width + 1.5 * pixel;
    size = vec4(width, radius, 0.0, 0.0);
    local = (2.0 * corner - 1.0) * (radius + 0.5 * width + 1.0);
    return start + 0.7071 * (radiusOf(source) + 0.4 * radius) + local;
  }
  vec2 span = (target.xy - source.xy) * zoom;
  float reach = length(span);
  vec2 forward = span / max(reach, 1e-6), right = vec2(forward.y, -forward.x);
  if (link.w == STRETCH) {
    shape = ROUNDED;
    size = vec4(width, reach, 0.0, 0.0);
    local = vec2(corner.x * reach, 0.0) + (corner - 0.5) * (width + 1.0);
  } else if (link.w == BARB) {
    // Half an arrowhead on the right of the stretch's middle.
    shape = ARROW;
    float barb = 0.5 * width + min(2.5 * sqrt(width * pixel), 0.3 * reach);
    float head = min(2.2 * barb, reach);
    size = vec4(0.0, head, head, barb);
    start += 0.5 * (reach - head) * forward;
    local = vec2(corner.x * head, corner.y * (barb + 1.0) - 0.5);
  } else if (link.w != PLAIN) {
    // A half arrow to the right of the line, so that opposite links lie side by side.
    shape = ARROW;
    reach = max(reach - radiusOf(target) - 0.5 * pixel, 0.0);
    float barb = width + min(2.5 * sqrt(width * pixel), 0.1 * reach);
    size = vec4(width, reach, link.w == WITH_HEAD ? min(2.2 * barb, 0.4 * reach) : 0.0, barb);
    start += right * min(0.2 * width, 0.5 * pixel);
    local = vec2(corner.x * reach, corner.y * (barb + 1.0) - 0.5);
  } else {
    shape = LINE;
    size = vec4(width);
    local = vec2(corner.x * reach, (corner.y - 0.5) * (width + 1.0));
  }
  return start + forward * local.x + right * local.y;
}

void main() {
  int mark = gl_VertexID / 6, turn = gl_VertexID - 6 * mark;
  int place = turn < 3 ? turn : turn - 2;
  vec2 corner = vec2(place & 1, place >> 1);
  vec2 position = drawsLinks ? placeLink(mark, corner) : placeDisc(mark, corner);
  gl_Position = vec4(2.0 * position / viewport - 1.0, 0.0, 1.0);
}
