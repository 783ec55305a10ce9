"""How far apart are two bodies?"""
