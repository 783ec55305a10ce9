"""Collect the coins. Steer with the arrow keys, or hold a finger or the mouse where you want to go."""

from js import Audio, Image

from carom import AABB, OBB, Circle, Mover, Polygon, Polyline, Vec2, World, trace
from carom.debug import Picture, draw

VIEW = AABB(0, 0, 640, 400)
SPEED = 240
SIZE = 28  # of the player, whose picture is twice as large
KEYS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}

sprite = Image.new()  # JavaScript's `new Image()`
sprite.src = "player.png"
chime = Audio.new("coin.wav")

world = World()
walls = [
    world.add(Polyline([(8, 40), (632, 40), (632, 392), (8, 392)], closed=True, radius=4), static=True),
    world.add(Polygon([(240, 90), (400, 90), (400, 170), (320, 130), (240, 170)]), static=True),
    world.add(OBB((320, 310), 180, 24, angle=0.3), static=True),
]
coins = [world.add(Circle((x, y), 9), sensor=True) for x in (160, 480, 570) for y in (100, 220, 340)]
player = world.add(trace("player.png").scaled(0.5, (0, 0)), position=(70, 220))
mover = Mover(player)


def play(sound):
    sound.currentTime = 0
    sound.play().catch(lambda error: None)  # a browser refuses sound until the player has pressed something


def draw_image(context, picture, image, box):
    """Draw an image over a box of the game's world."""
    size = context.canvas.width, context.canvas.height
    corner = picture.from_pixels((0, 0), size)
    scale = size[0] / (picture.from_pixels(size, size).x - corner.x)
    x, y = (Vec2(box.min_x, box.min_y) - corner) * scale
    if image.naturalWidth:  # it is 0 until the image has come
        context.drawImage(image, x, y, box.width * scale, box.height * scale)


def frame(context, seconds, keys, pointer):
    picture = Picture(view=VIEW, background="#10141c")

    heading = sum((step for key, step in KEYS.items() if key in keys), Vec2(0, 0))
    if pointer:
        target = picture.from_pixels(tuple(pointer), (context.canvas.width, context.canvas.height))
        heading = (target - player.position) / 20
    if heading.length > 1:
        heading = heading.normalized()
    mover.move(heading * SPEED * seconds)

    for touched in world.query(player):
        if touched in coins:
            coins.remove(touched)
            world.remove(touched)
            play(chime)

    picture.add(walls, fill="#3b4a66")
    picture.add(coins, fill="#ffb454")
    picture.text(f"{len(coins)} coins left" if coins else "You win!", (8, 8), "white", size=20)
    draw(context, picture)
    draw_image(context, picture, sprite, AABB.from_center(player.position, SIZE, SIZE))
