"""What must hold of the demo page on any screen."""

RECORD_TEXT = """(async () => {
    const context = $(given[0]).getContext("2d"), drawn = {};
    context.fillText = function (text, ...rest) {
        const { a: scale, e: x, f: y } = this.getTransform(), ink = this.measureText(text);
        const box = [x - scale * ink.actualBoundingBoxLeft, y + scale * (rest[1] - ink.actualBoundingBoxAscent),
            x + scale * ink.actualBoundingBoxRight, y + scale * (rest[1] + ink.actualBoundingBoxDescent)];
        drawn[`${Math.round(x)} ${Math.round(y)}`] = { text, box, size: (32 * scale) / devicePixelRatio };
        CanvasRenderingContext2D.prototype.fillText.call(this, text, ...rest);
    };
    dispatchEvent(new Event("resize")); // which redraws the playground
    while (!Object.keys(drawn).length) await new Promise(requestAnimationFrame);
    delete context.fillText;
    return Object.values(drawn);
})()"""
# How much of the screen a finger can scroll the page from.
SCROLLABLE_SHARE = """(() => {
    let free = 0, all = 0;
    for (let x = 5; x < innerWidth; x += 20) for (let y = 5; y < innerHeight; y += 20, all++) {
        free += !document.elementFromPoint(x, y)?.closest("canvas, .pad button, .cross");
    }
    return free / all;
})()"""


def check_text(tab, canvas):
    """Every text on a canvas is large enough to read and inside it. Returns the texts."""
    drawn = tab.js(RECORD_TEXT, canvas)
    width, height = tab.js("[$(given[0]).width, $(given[0]).height]", canvas)
    for each in drawn:
        left, top, right, bottom = each["box"]
        assert each["size"] >= 11.5, each
        assert 0 <= left <= right <= width, each
        assert 0 <= top <= bottom <= height, each
    return [each["text"] for each in drawn]


def check_game(tab, demo):
    tab.choose(demo)
    tab.until(lambda now: now["frame"] > 12)
    tab.photograph(demo)
    assert tab.js("[scrollY, document.documentElement.scrollWidth <= innerWidth]") == [0, True]
    assert tab.in_view("#game")
    assert tab.js("Math.abs($('#game').width - $('#game').clientWidth * devicePixelRatio)") <= 1
    return check_text(tab, "#game")


def check_playground(tab):
    assert tab.in_view("#to-playground")
    tab.click("#to-playground")
    tab.until(bool, lambda: tab.js("scrollY > 0"))
    for block in ("end", "start"):
        tab.scroll_to("#board", block)
        assert tab.in_view("#board")
        assert tab.in_view("#answers")
    check_text(tab, "#board")
    tab.photograph("playground")


def check_scrolling(tab):
    """Wherever the page is scrolled to, a good part of the screen still scrolls it."""
    for top in range(0, tab.js("document.documentElement.scrollHeight - innerHeight"), 60):
        tab.js("scrollTo(0, given[0])", top)
        assert tab.js(SCROLLABLE_SHARE) > 0.15, top
