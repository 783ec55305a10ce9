"""Builds and measures carom for the browser. Run its modules from the repository root."""

from pathlib import Path

WEB = Path(__file__).resolve().parent
ROOT = WEB.parent
NODE_MODULES = WEB / "node_modules"
WORK = ROOT / "build" / "wasm"
SITE = ROOT / "build" / "web"
CACHE = WORK / "cache"  # carom's own, kept apart from the user's
WHEELS = WORK / "wheels"
