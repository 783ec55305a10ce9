"""Collect the coins. Steer with the arrow keys, or hold the mouse button where you want to go.

To play: `pip install pygame-ce`, then `python game.py`.
"""

import pygame

from carom import AABB, OBB, Circle, Mover, Polygon, Polyline, Vec2, World
from carom.debug import Picture, draw

VIEW = AABB(0, 0, 640, 430)
SPEED = 240
KEYS = {pygame.K_LEFT: (-1, 0), pygame.K_RIGHT: (1, 0), pygame.K_UP: (0, -1), pygame.K_DOWN: (0, 1)}
HELP = "Collect the coins. Steer with the arrow keys or the mouse."

world = World()
walls = [
    world.add(Polyline([(8, 40), (632, 40), (632, 392), (8, 392)], closed=True, radius=4), static=True),
    world.add(Polygon([(120, 140), (260, 90), (300, 170), (200, 150)]), static=True),
    world.add(OBB((420, 290), 200, 24, angle=-0.4), static=True),
]
coins = [world.add(Circle((x, y), 9), sensor=True) for x in (160, 360, 570) for y in (80, 220, 350)]
player = world.add(Circle((0, 0), 14), position=(70, 220))
mover = Mover(player)


def steering(screen):
    if pygame.mouse.get_pressed()[0]:
        target = Picture(view=VIEW).from_pixels(pygame.mouse.get_pos(), screen.get_size())
        return (target - player.position) / 20
    down = pygame.key.get_pressed()
    return sum((step for key, step in KEYS.items() if down[key]), Vec2(0, 0))


def update(heading, seconds):
    mover.move(heading / max(heading.length, 1) * SPEED * seconds)
    for touched in world.query(player):
        if touched in coins:
            coins.remove(touched)
            world.remove(touched)


def paint(screen):
    picture = Picture(view=VIEW, background="#10141c")
    for things, color in ((walls, "#3b4a66"), (coins, "#ffb454"), (player, "#5cc8ff")):
        picture.add(things, fill=color)
    picture.text(f"{len(coins)} coins left" if coins else "You win!", (8, 8), "white", size=20)
    picture.text(HELP, (320, 406), "#97a3b8", size=15, align="center")
    draw(screen, picture)


def main():
    pygame.init()
    pygame.display.set_caption("My game")
    screen = pygame.display.set_mode((960, 645), pygame.RESIZABLE)
    clock = pygame.time.Clock()
    while not any(event.type == pygame.QUIT for event in pygame.event.get()):
        update(steering(screen), min(clock.tick(60), 50) / 1000)
        paint(screen)
        pygame.display.flip()
    pygame.quit()


if __name__ == "__main__":
    main()
