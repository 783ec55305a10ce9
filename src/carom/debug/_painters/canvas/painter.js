// Paints carom's primitives on a Canvas 2D context. canvas.py evaluates this file once.
({ RECORD, FIRST, NODE, FIGURE_HEAD, LINE, DOT }, font, baseline, sprites, backdropOf) => {
  const LINES = 1 << LINE, DOTS = 1 << DOT, AREAS = LINES - 1; // sets of roles

  const colors = new Map();
  function css(color) {
    let text = colors.get(color);
    if (text === undefined) {
      if (colors.size >= 4096) colors.clear();
      colors.set(color, (text = "#" + color.toString(16).padStart(8, "0")));
    }
    return text;
  }

  // Returns the canvas's size and density, the zoom of its transform, and what is visible through that.
  function measure(context) {
    const { width, height, clientWidth } = context.canvas;
    const density = clientWidth ? Math.max(1, width / clientWidth) : 1;
    const { a, b, c, d, e, f } = context.getTransform();
    const area = a * d - b * c;
    const corners = [[-e, -f], [width - e, -f], [-e, height - f], [width - e, height - f]];
    const xs = corners.map(([x, y]) => (d * x - c * y) / area);
    const ys = corners.map(([x, y]) => (a * y - b * x) / area);
    const seen = [Math.sqrt(Math.abs(area)), Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    return [width, height, density, ...(seen.every(Number.isFinite) ? seen : [1, 0, 0, 0, 0])].join(" ");
  }

  // Makes the current path from the mark's paths that have one of `roles`. Returns the set of all its roles.
  function trace(context, data, at, roles, dot) {
    const figure = data[at], x = data[at + 1], y = data[at + 2], cos = data[at + 3], sin = data[at + 4];
    const end = figure + data[figure];
    let present = 0;
    context.beginPath();
    for (let path = figure + FIGURE_HEAD; path < end; ) {
      const role = 1 << data[path], first = path + 2;
      path = first + NODE * data[path + 1];
      present |= role;
      if (!(role & roles)) continue;
      for (let node = first; node < path; node += NODE) {
        const px = x + cos * data[node] - sin * data[node + 1], py = y + sin * data[node] + cos * data[node + 1];
        if (role === DOTS) {
          context.moveTo(px + dot, py);
          context.arc(px, py, dot, 0, 2 * Math.PI);
        } else if (data[node + 2] > 0) {
          const radius = data[node + 2] * Math.sqrt(cos * cos + sin * sin);
          // Chromium can drop a whole circle whose turned ends round to a hair less than 2π apart.
          const start = data[node + 4] >= 2 * Math.PI ? 0 : data[node + 3] + Math.atan2(sin, cos);
          // A lone arc with no move before it is a circle to the browser, which has a quick way to draw those.
          if (node === first && first > figure + FIGURE_HEAD + 2) {
            context.moveTo(px + radius * Math.cos(start), py + radius * Math.sin(start));
          }
          context.arc(px, py, radius, start, start + data[node + 4]);
        } else if (node === first) {
          context.moveTo(px, py);
        } else {
          context.lineTo(px, py);
        }
      }
      if (role & AREAS && data[at + 6]) context.closePath(); // it is slow, and only a stroke needs it
    }
    return present;
  }

  function paintRecords(context, data, from, to, texts) {
    const transform = sprites.uprightTransform(context), dot = data[RECORD];
    let start = from;
    for (let at = from; transform && at < to; at += RECORD) {
      const end = sprites.runEnd(data, at, to, transform.a, dot);
      if (sprites.isWorthBatching(context.canvas, at, end)) {
        paintEach(context, data, start, at, texts);
        sprites.paint(context, data, at, end, transform, dot);
        start = end;
      }
      at = end;
    }
    paintEach(context, data, start, to, texts);
  }

  function paintEach(context, data, from, to, texts) {
    let fillColor = -1, strokeColor = -1, lineWidth = -1;
    const useFill = (color) => {
      if (color !== fillColor) context.fillStyle = css((fillColor = color));
    };
    const strokePath = (color, width) => {
      if (color !== strokeColor) context.strokeStyle = css((strokeColor = color));
      if (width !== lineWidth) context.lineWidth = lineWidth = width;
      context.stroke();
    };
    for (let at = from; at < to; at += RECORD) {
      const figure = data[at], fill = data[at + 5], stroke = data[at + 6], width = data[at + 7];
      if (figure < 0) {
        // Browsers round and limit font sizes, so one size is scaled to all the others.
        context.save();
        context.fillStyle = css(fill);
        context.textAlign = ["left", "center", "right"][2 * data[at + 4]];
        context.transform(data[at + 3] / 32, 0, 0, data[at + 3] / 32, data[at + 1], data[at + 2]);
        context.fillText(texts[data[at + 6]], 0, 32 * baseline);
        context.restore();
      } else {
        const roles = trace(context, data, at, AREAS, 0);
        if (roles & AREAS && fill) {
          useFill(fill);
          context.fill();
        }
        if (roles & AREAS && stroke) strokePath(stroke, width);
        if (roles & LINES) {
          trace(context, data, at, LINES, 0);
          strokePath(stroke || fill, width);
        }
        if (roles & DOTS) {
          trace(context, data, at, DOTS, Math.max(data[RECORD], width / 2));
          useFill(stroke || fill);
          context.fill();
        }
      }
    }
  }

  /** Says whether marks look the same on this context when they are painted by way of an image. */
  function takesImages(context) {
    const { globalAlpha, globalCompositeOperation, shadowBlur, shadowOffsetX, shadowOffsetY, filter = "none" } = context;
    const plain = globalAlpha === 1 && globalCompositeOperation === "source-over" && filter === "none";
    const { width, height } = context.canvas;
    return plain && !(shadowBlur || shadowOffsetX || shadowOffsetY) && width * height > 0 && "OffscreenCanvas" in globalThis;
  }

  /** Paints the scene's records up to `to`; if `from` is 0, the background first. */
  function paintScene(context, data, from, to, texts, byImages) {
    const [, , background, fitted] = data;
    if (background && !from) {
      context.save();
      context.resetTransform();
      context.fillStyle = css(background);
      context.fillRect(0, 0, context.canvas.width, context.canvas.height);
      context.restore();
    }
    context.lineJoin = context.lineCap = "round";
    context.setLineDash([]);
    context.textBaseline = "alphabetic";
    context.font = `32px ${font}`;
    context.save();
    try {
      if (fitted) {
        context.beginPath();
        context.rect(data[4], data[5], data[6], data[7]);
        context.clip();
      }
      (byImages ? paintRecords : paintEach)(context, data, from || FIRST, to, texts);
    } finally {
      context.restore();
    }
  }

  /** Covers the canvas with an opaque picture's backdrop, and any sprite batch directly on top of it. Returns where that ends. */
  function paintBackdrop(context, data, texts) {
    const backdrop = backdropOf(context, data, texts, (image, end) => paintScene(image, data, 0, end, texts, true));
    const transform = sprites.uprightTransform(context), dot = data[RECORD];
    const end = sprites.runEnd(data, backdrop.end, data[0], 1, dot);
    if (!transform || !sprites.isWorthBatching(context.canvas, backdrop.end, end)) {
      backdrop.paint(context);
      return backdrop.end;
    }
    const clip = [data[4], data[5], data[4] + data[6], data[5] + data[7]].map(Math.round);
    sprites.paintOnBackdrop(context, data, backdrop.end, end, transform, dot, clip, backdrop);
    return end;
  }

  function paintAll(context, data, texts) {
    const [sceneEnd, panelEnd, background, fitted] = data;
    const byImages = takesImages(context);
    if (fitted) context.resetTransform();
    const start = byImages && fitted && background % 256 === 255 ? paintBackdrop(context, data, texts) : 0;
    paintScene(context, data, start, sceneEnd, texts, byImages);
    paintEach(context, data, sceneEnd, panelEnd, texts);
  }

  function paintNumbers(context, data, text) {
    context.save();
    try {
      paintAll(context, data, text.split("\n"));
    } finally {
      context.restore();
      context.beginPath();
    }
  }

  /** Does the same from a Python array, in place. */
  function paint(context, numbers, text) {
    const buffer = numbers.getBuffer("f64");
    try {
      paintNumbers(context, buffer.data, text);
    } finally {
      buffer.release();
    }
  }

  return { measure, paint, paintNumbers };
}
