"""The kinds of file that a game can use, and the signs of a file that must stay private."""

import re
from pathlib import PurePosixPath

PAGES = {".html", ".htm", ".js", ".mjs"}
MEDIA = {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".avif", ".svg", ".ico", ".ttf", ".otf", ".woff", ".woff2"}
MEDIA |= {".mp3", ".ogg", ".opus", ".wav", ".flac", ".m4a", ".aac", ".mp4", ".webm", ".glb", ".gltf"}
FOR_THE_BROWSER = PAGES | MEDIA | {".css", ".wasm", ".whl", ".webmanifest"}
MAPS = {".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".world", ".tiled-project", ".ldtk", ".ldtkl"}
DATA = {".json", ".csv", ".tsv", ".txt", ".xml", ".toml", ".npy", ".npz", ".fnt", ".atlas", ".glsl", ".vert", ".frag"}
CODE = PAGES | {".py"}
USABLE = FOR_THE_BROWSER | MAPS | DATA | CODE
PROJECT_FILE = re.compile(r"(carom|pyproject|ruff|pixi)\.toml|(package(-lock)?|[jt]sconfig)\.json|requirements.*\.txt")

KEY, CREDENTIALS, DATABASE, BACKUP = "a private key", "keys or credentials", "a database", "a backup"
PRIVATE_SUFFIXES = {
    CREDENTIALS: "pem key ppk p8 p12 pfx jks keystore kdbx gpg asc env ovpn tfvars tfstate",
    DATABASE: "db db3 sqlite sqlite3 sqlite-wal db-wal sql mdb accdb dump",
    BACKUP: "bak backup old orig swp tmp autosave",
    "an editor's source": "psd psb xcf kra ase aseprite ai afphoto afdesign clip pdn pxo blend blend1 aup3 flp als",
}
WORD = r"(?<![a-z])(?:%s)(?![a-z])"
SECRET = r"(?:api|private|secret|access|auth|refresh)[ _-]?(?:key|token)|(?:client|api|app)[ _-]?secret"
SECRET_NAME = re.compile(WORD % rf"secrets|credentials?|creds|passwords?|service[_-]?account|id_rsa|(?:{SECRET})s?")
PRIVATE_PLACE = re.compile(r"(?:^|/)(?:private/|secret\.(?:py|js|json|toml|txt)$)")
SECRET_DATA_NAME = re.compile(r"(?:^|/)(?:token|auth|env|cookies|private)\.")
BACKUP_NAME = re.compile(WORD % "backups?|bak" + r"|\.(?:old|orig)[./]|~$| (?:- )?copy(?: \(?\d+\)?)?[./]")
PRIVATE_KEY = re.compile(rb"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----(?:\s|\\[rn])+[\w+/]|PuTTY-User-Key-File-\d")
TOKEN = re.compile(rb"\b(?:AKIA[A-Z0-9]{16}\b|(?:gh[opsu]_|github_pat_|glpat-|xox[bp]-|sk_live_|pypi-AgE)[\w-]{20})")
SECRET_IN_CODE = re.compile(rf"""(?:{SECRET})["']?\s*[:=]\s*["'][\w+/=.-]{{12}}""".encode())
SECRET_IN_DATA = re.compile(rf"""(?:{SECRET}|passw(?:or)?d)["']?[ \t]*[:=][ \t]*["']?[^\s"',]{{6}}""".encode())


def suffix(path: str) -> str:
    return PurePosixPath(path).suffix.lower()


def is_usable(path: str) -> bool:
    name = PurePosixPath(path).name.lower()
    return (suffix(path) in USABLE and not PROJECT_FILE.fullmatch(name)) or name in ("license", "cname")


def private_by_name(path: str) -> str | None:
    """Return what a file seems to be. A picture or a map may well be called `secrets`, but not be kept in `backups`."""
    path, kind = path.lower(), suffix(path)
    for reason, suffixes in PRIVATE_SUFFIXES.items():
        if kind[1:] in suffixes.split():
            return reason
    if BACKUP_NAME.search(path.rpartition("/")[0] + "/" if kind in MEDIA else path):
        return BACKUP
    if PRIVATE_PLACE.search(path):
        return CREDENTIALS
    if kind not in MEDIA | MAPS and (SECRET_NAME.search(path) or (kind not in CODE and SECRET_DATA_NAME.search(path))):
        return CREDENTIALS
    return None


def private_by_content(path: str, content: bytes) -> str | None:
    if content.startswith(b"SQLite format 3\0"):
        return DATABASE
    text = content.replace(b"\0", b"")  # so that UTF-16 matches too
    if PRIVATE_KEY.search(text):
        return KEY
    assignment = SECRET_IN_CODE if suffix(path) in CODE | MAPS else SECRET_IN_DATA
    return CREDENTIALS if TOKEN.search(text) or assignment.search(text.lower()) else None
