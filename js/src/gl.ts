/** WebGL. Browsers allow few contexts, so all viewers on a page draw on one and copy from it. */
import type { Camera } from "./camera";
import fragmentSource from "./marks.frag.glsl";
import vertexSource from "./marks.vert.glsl";
import type { Paint, Rgb } from "./paint";

const TEXTURE_WIDTH = 4096;
const TEXTURES = ["discs", "discColours", "arcs", "links", "linkColours"] as const;

interface Shared {
  gl: WebGL2RenderingContext;
  program: WebGLProgram;
}

// Each widget loads its own copy of this module. Copies with the same shaders share.
const KEY = Symbol.for(vertexSource + fragmentSource);
const world = globalThis as { [KEY]?: Shared };

export function sharedContext(): Shared | null {
  if (world[KEY] && !world[KEY].gl.isContextLost()) return world[KEY];
  const options: WebGLContextAttributes = { antialias: false, depth: false };
  const gl = document.createElement("canvas").getContext("webgl2", options);
  if (!gl) return null;
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertexSource],
    [gl.FRAGMENT_SHADER, fragmentSource],
  ] as const) {
    const shader = gl.createShader(type) as WebGLShader;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
    console.error(gl.getProgramInfoLog(program));
    return null;
  }
  gl.useProgram(program);
  gl.enable(gl.BLEND);
  gl.blendFuncSeparate(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA, gl.ONE, gl.ONE_MINUS_SRC_ALPHA);
  const shared = { gl, program };
  world[KEY] = shared;
  return shared;
}

interface Page {
  paper: Rgb;
  /** Whether the marks go over what the canvas has, and not on empty paper. */
  keepsCanvas: boolean;
  /** Of a link, in CSS pixels. */
  leastWidth?: number;
}

/** Draws one panel's marks, and keeps them on the GPU between frames. */
export class Renderer {
  private uploaded?: { gl: WebGL2RenderingContext; paint: Paint; textures: WebGLTexture[] };

  draw(canvas: HTMLCanvasElement, paint: Paint, camera: Camera, page: Page) {
    const { paper, keepsCanvas } = page;
    const shared = sharedContext();
    if (!shared) return false;
    const { gl, program } = shared;
    if (this.uploaded?.gl !== gl || this.uploaded.paint !== paint) {
      this.release();
      this.uploaded = { gl, paint, textures: TEXTURES.map((name) => upload(gl, paint[name])) };
    }
    const { width, height } = canvas;
    if (gl.canvas.width !== width || gl.canvas.height !== height) {
      Object.assign(gl.canvas, { width, height });
    }
    const [red, green, blue] = paper.map((channel) => channel / 255);
    gl.viewport(0, 0, width, height);
    if (keepsCanvas) gl.clearColor(0, 0, 0, 0);
    else gl.clearColor(red, green, blue, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);

    const uniform = (name: string) => gl.getUniformLocation(program, name);
    this.uploaded.textures.forEach((texture, unit) => {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.uniform1i(uniform(TEXTURES[unit]), unit);
    });
    const pixel = width / camera.width;
    const { zoom, radiusScale, leastRadius, widthScale } = camera;
    // Where links are few, none may fade away altogether.
    const leastWidth =
      page.leastWidth ?? Math.min(0.25, (1000 * camera.growth) / paint.linkColours.length);
    const lengths = { zoom, radiusScale, leastRadius, widthScale, leastWidth, pixel: 1 };
    for (const [name, length] of Object.entries(lengths)) {
      gl.uniform1f(uniform(name), length * pixel);
    }
    gl.uniform2f(uniform("viewport"), width, height);
    gl.uniform2f(uniform("origin"), camera.x(0) * pixel, height - camera.y(0) * pixel);
    gl.uniform3f(uniform("paper"), red, green, blue);
    gl.uniform1i(uniform("hasArcs"), Number(paint.arcs.length > 0));
    gl.uniform1i(uniform("drawsLinks"), 1);
    gl.drawArrays(gl.TRIANGLES, 0, 6 * paint.linkColours.length);
    gl.uniform1i(uniform("drawsLinks"), 0);
    gl.drawArrays(gl.TRIANGLES, 0, 6 * paint.discCount);
    canvas.getContext("2d")?.drawImage(gl.canvas, 0, 0);
    return !gl.isContextLost();
  }

  release(): void {
    for (const texture of this.uploaded?.textures ?? []) this.uploaded?.gl.deleteTexture(texture);
    this.uploaded = undefined;
  }
}

/** Four floats or one packed colour for each texel. */
function upload(gl: WebGL2RenderingContext, data: Float32Array | Uint32Array): WebGLTexture {
  const isFloat = data instanceof Float32Array;
  const channels = isFloat ? data : new Uint8Array(data.buffer);
  const [format, type] = isFloat ? [gl.RGBA32F, gl.FLOAT] : [gl.RGBA8, gl.UNSIGNED_BYTE];
  const count = channels.length / 4;
  const [rows, rest] = [Math.floor(count / TEXTURE_WIDTH), count % TEXTURE_WIDTH];
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  gl.texStorage2D(gl.TEXTURE_2D, 1, format, TEXTURE_WIDTH, rows + 1);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, TEXTURE_WIDTH, rows, gl.RGBA, type, channels);
  const lastRow = channels.subarray(4 * rows * TEXTURE_WIDTH);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, rows, rest, 1, gl.RGBA, type, lastRow);
  return texture;
}
