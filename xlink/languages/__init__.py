"""Which language a document is in, and what is known of each: one TOML file a language."""

from xlink.languages.detection import language_of
from xlink.languages.packs import ENGLISH, Language, language, named_language, packs

__all__ = ["ENGLISH", "Language", "language", "language_of", "named_language", "packs"]
