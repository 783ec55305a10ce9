"""Drawing triangles and lines through pyglet's OpenGL bindings, and leaving the game's own state as it was."""

import ctypes
import struct
from array import array
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

gl: Any = import_module("pyglet.gl")

Affine = tuple[complex, complex, complex]  # where the x axis, the y axis and the origin go

_VERTEX_SHADER = """#version 330 core
layout(location = 0) in vec2 corner;
layout(location = 1) in vec4 pose;
layout(location = 2) in vec4 color;
uniform vec2 x_axis, y_axis, origin, viewport;
uniform int snap;
out vec4 tint;
void main() {
    vec2 point = pose.xy + corner.x * pose.zw + corner.y * vec2(-pose.w, pose.z);
    vec2 pixel = origin + point.x * x_axis + point.y * y_axis;
    if (snap != 0) pixel = floor(pixel + 0.01) + 0.5;  // a thin line between two pixels would be a blur
    gl_Position = vec4(2.0 * pixel / viewport - 1.0, 0.0, 1.0);
    tint = color;
}"""
_FRAGMENT_SHADER = """#version 330 core
in vec4 tint;
out vec4 result;
void main() { result = tint; }"""
_POSE_AND_COLOR = struct.Struct("4f4s")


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
    saved = [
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


class MeshBatch:
    """Collects meshes, each with a pose and a colour, and draws them in order. It belongs to one GL context.

    The shader applies the poses, so the work in Python is the same for a mesh of any size.
    """

    def __init__(self) -> None:
        shader = import_module("pyglet.graphics.shader")
        sources = shader.Shader(_VERTEX_SHADER, "vertex"), shader.Shader(_FRAGMENT_SHADER, "fragment")
        self._program = shader.ShaderProgram(*sources)
        self._vertex_array, self._buffer = gl.GLuint(), gl.GLuint()
        gl.glGenVertexArrays(1, self._vertex_array)
        gl.glGenBuffers(1, self._buffer)
        self._corners: list[bytes] = []
        self._poses: list[bytes] = []
        self._runs: list[list[int]] = []  # the mode and the number of vertices of each draw call

    def add(self, lines: bool, mesh: bytes, position: complex, rotation: complex, color: int) -> None:
        count, mode = len(mesh) // 8, gl.GL_LINES if lines else gl.GL_TRIANGLES
        if not count:
            return
        pose = _POSE_AND_COLOR.pack(position.real, position.imag, rotation.real, rotation.imag, color.to_bytes(4))
        self._corners.append(mesh)
        self._poses.append(pose * count)
        if not self._runs or self._runs[-1][0] != mode:
            self._runs.append([mode, 0])
        self._runs[-1][1] += count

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
        program = self._program
        program.use()
        for name, value in zip(("x_axis", "y_axis", "origin"), to_viewport, strict=True):
            program[name] = value.real, value.imag
        program["viewport"] = viewport[2:]
        snap, first = gl.glGetUniformLocation(program.id, b"snap"), 0
        for mode, count in runs:
            gl.glUniform1i(snap, mode == gl.GL_LINES)
            gl.glDrawArrays(mode, first, count)
            first += count
