"""Drawing triangles, lines and glyphs through pyglet's OpenGL bindings, and leaving the game's own state as it was."""

import ctypes
import struct
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

pyglet: Any = import_module("pyglet")
PYGLET_3 = int(pyglet.version.partition(".")[0]) >= 3
gl: Any = import_module("pyglet.graphics.api.gl" if PYGLET_3 else "pyglet.gl")

Affine = tuple[complex, complex, complex]  # where the x axis, the y axis and the origin go

_VERTEX_SHADER = """#version 330 core
layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 pose;
layout(location = 2) in vec4 color;
uniform vec2 x_axis, y_axis, origin, viewport;
uniform int snap, glyphs;
out vec4 tint;
out vec2 texel;
void main() {
    vec2 point = glyphs != 0 ? corner : pose.xy + corner.x * pose.zw + corner.y * vec2(-pose.w, pose.z);
    texel = pose.xy;  // a glyph has no pose, and its corners hold their places in the font's texture there
    vec2 pixel = origin + point.x * x_axis + point.y * y_axis;
    if (snap != 0) pixel = floor(pixel + 0.01) + 0.5;  // a thin line between two pixels would be a blur
    gl_Position = vec4(2.0 * pixel / viewport - 1.0, 0.0, 1.0);
    tint = color;
}"""
_FRAGMENT_SHADER = """#version 330 core
in vec4 tint;
in vec2 texel;
uniform int glyphs;
uniform sampler2D font;
out vec4 result;
void main() { result = vec4(tint.rgb, glyphs != 0 ? tint.a * texture(font, texel).a : tint.a); }"""
_FONTS = "Menlo", "Consolas", "DejaVu Sans Mono", "Courier New"
_UNIFORMS = b"x_axis", b"y_axis", b"origin", b"viewport", b"snap", b"glyphs"
_POSE_AND_COLOR = struct.Struct("4f4s")


def current_context() -> Any:
    return (pyglet.graphics.api.core if PYGLET_3 else gl).current_context or None


def vertices(points: list[complex]) -> bytes:
    return array("f", [number for point in points for number in (point.real, point.imag)]).tobytes()


def integers(name: int, count: int = 1) -> list[int]:
    found = (gl.GLint * count)()
    gl.glGetIntegerv(name, found)
    return list(found)


@contextmanager
def state_for_drawing() -> Iterator[None]:
    """Turn blending on and the depth test and culling off, and afterwards restore all that drawing changes."""
    flags = {
        flag: gl.glIsEnabled(flag) for flag in (gl.GL_BLEND, gl.GL_DEPTH_TEST, gl.GL_CULL_FACE, gl.GL_SCISSOR_TEST)
    }
    factors = gl.GL_BLEND_SRC_RGB, gl.GL_BLEND_DST_RGB, gl.GL_BLEND_SRC_ALPHA, gl.GL_BLEND_DST_ALPHA
    unit = integers(gl.GL_ACTIVE_TEXTURE)
    gl.glActiveTexture(gl.GL_TEXTURE0)
    saved = [
        (gl.glBindTexture, [gl.GL_TEXTURE_2D, *integers(gl.GL_TEXTURE_BINDING_2D)]),
        (gl.glActiveTexture, unit),
        (gl.glBlendFuncSeparate, [integers(name)[0] for name in factors]),
        (gl.glViewport, integers(gl.GL_VIEWPORT, 4)),
        (gl.glScissor, integers(gl.GL_SCISSOR_BOX, 4)),
        (gl.glUseProgram, integers(gl.GL_CURRENT_PROGRAM)),
        (gl.glBindVertexArray, integers(gl.GL_VERTEX_ARRAY_BINDING)),
        (gl.glBindBuffer, [gl.GL_ARRAY_BUFFER, *integers(gl.GL_ARRAY_BUFFER_BINDING)]),
    ]
    gl.glDisable(gl.GL_DEPTH_TEST)
    gl.glDisable(gl.GL_CULL_FACE)
    try:
        yield
    finally:
        for restore, arguments in saved:
            restore(*arguments)
        for flag, enabled in flags.items():
            (gl.glEnable if enabled else gl.glDisable)(flag)


def _link_program() -> int:
    """Call OpenGL itself, since the arguments of pyglet's `ShaderProgram` differ between its versions."""
    program: int = gl.glCreateProgram()
    for kind, source in (gl.GL_VERTEX_SHADER, _VERTEX_SHADER), (gl.GL_FRAGMENT_SHADER, _FRAGMENT_SHADER):
        shader, text = gl.glCreateShader(kind), ctypes.create_string_buffer(source.encode())
        gl.glShaderSource(shader, 1, ctypes.byref(ctypes.cast(text, ctypes.POINTER(ctypes.c_char))), None)
        gl.glCompileShader(shader)
        gl.glAttachShader(program, shader)
        gl.glDeleteShader(shader)
    gl.glLinkProgram(program)
    gl.glGetProgramiv(program, gl.GL_LINK_STATUS, linked := gl.GLint())
    if not linked.value:
        raise RuntimeError("drawing on a window needs OpenGL 3.3, and this window's context refused carom's shader")
    return program


class TextLine:
    """A line of text as a quad for each glyph. pyglet's labels would be drawn through the game's own camera."""

    def __init__(self, text: str, size: int, color: int) -> None:
        self._font = pyglet.font.load(_FONTS, size, dpi=72)  # kept, because it owns the textures
        self.quads: list[tuple[int, bytes, bytes]] = []
        self.width = 0
        found = self._font.get_glyphs(text)
        glyphs, places = found if isinstance(found, tuple) else (found, [None] * len(found))  # as in pyglet 2.0
        for glyph, place in zip(glyphs, places, strict=True):
            start = complex(self.width + getattr(place, "x_offset", 0), getattr(place, "y_offset", 0))
            left, bottom, right, top = glyph.vertices
            corners = complex(left, bottom), complex(right, bottom), complex(right, top), complex(left, top)
            order = 0, 1, 2, 0, 2, 3
            texels = [
                _POSE_AND_COLOR.pack(*glyph.tex_coords[3 * k : 3 * k + 2], 0, 0, color.to_bytes(4)) for k in order
            ]
            self.quads.append((glyph.owner.id, vertices([start + corners[k] for k in order]), b"".join(texels)))
            self.width += round(glyph.advance + getattr(place, "x_advance", 0))


class MeshBatch:
    """Collects meshes, each with a pose and a colour, and draws them in order. It belongs to one GL context.

    The shader applies the poses, so the work in Python is the same for a mesh of any size.
    """

    def __init__(self) -> None:
        self._program = _link_program()
        self._vertex_array, self._buffer = gl.GLuint(), gl.GLuint()
        gl.glGenVertexArrays(1, self._vertex_array)
        gl.glGenBuffers(1, self._buffer)
        self._corners: list[bytes] = []
        self._poses: list[bytes] = []
        self._runs: list[list[int]] = []  # the mode, the texture and the number of vertices of each draw call

    def add(self, lines: bool, mesh: bytes, position: complex, rotation: complex, color: int) -> None:
        if mesh:
            pose = _POSE_AND_COLOR.pack(position.real, position.imag, rotation.real, rotation.imag, color.to_bytes(4))
            self._append(gl.GL_LINES if lines else gl.GL_TRIANGLES, 0, mesh, pose * (len(mesh) // 8))

    def add_text(self, line: TextLine) -> None:
        for texture, corners, texels in line.quads:
            self._append(gl.GL_TRIANGLES, texture, corners, texels)

    def _append(self, mode: int, texture: int, corners: bytes, poses: bytes) -> None:
        self._corners.append(corners)
        self._poses.append(poses)
        if not self._runs or self._runs[-1][0] != mode or self._runs[-1][1] != texture:
            self._runs.append([mode, texture, 0])
        self._runs[-1][2] += len(corners) // 8

    def clear(self) -> None:
        self._corners, self._poses, self._runs = [], [], []

    def flush(self, to_viewport: Affine, viewport: list[int]) -> None:
        """Draw what was added. `to_viewport` maps it to the pixels of `viewport`, which is (x, y, width, height)."""
        if not self._runs:
            return
        poses_at, data, runs = sum(map(len, self._corners)), b"".join(self._corners + self._poses), self._runs
        self.clear()
        gl.glViewport(*viewport)
        gl.glEnable(gl.GL_BLEND)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)
        gl.glBindVertexArray(self._vertex_array)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._buffer)
        gl.glBufferData(gl.GL_ARRAY_BUFFER, len(data), data, gl.GL_STREAM_DRAW)
        stride = _POSE_AND_COLOR.size
        layout = (
            (2, gl.GL_FLOAT, 8, 0),
            (4, gl.GL_FLOAT, stride, poses_at),
            (4, gl.GL_UNSIGNED_BYTE, stride, poses_at + 16),
        )
        for location, (size, kind, step, offset) in enumerate(layout):
            gl.glEnableVertexAttribArray(location)
            gl.glVertexAttribPointer(location, size, kind, kind != gl.GL_FLOAT, step, ctypes.c_void_p(offset))
        gl.glUseProgram(self._program)
        *places, snap, glyphs = (gl.glGetUniformLocation(self._program, name) for name in _UNIFORMS)
        for place, value in zip(places, (*to_viewport, complex(*viewport[2:])), strict=True):
            gl.glUniform2f(place, value.real, value.imag)
        first = 0
        gl.glActiveTexture(gl.GL_TEXTURE0)
        for mode, texture, count in runs:
            gl.glBindTexture(gl.GL_TEXTURE_2D, texture)
            gl.glUniform1i(glyphs, texture != 0)
            gl.glUniform1i(snap, mode == gl.GL_LINES)
            gl.glDrawArrays(mode, first, count)
            first += count
