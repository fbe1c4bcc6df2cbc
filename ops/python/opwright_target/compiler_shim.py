"""`compiler_shim.py COMPILER ARGUMENT...` starts it with the rules.json beside this applied.

It runs alone, from a copy in the work folder, so it imports nothing of Opwright's.
"""

from __future__ import annotations

import json
import os
import re
import sys


def with_lasting_paths(text: str, copy: str, original: str) -> str:
    """The copy goes after the build, so a path that stays in the result must be the user's."""

    def lasting(found: re.Match[str]) -> str:
        # What the build has made is only in the copy, and the compiler may have to read it.
        is_made = os.path.isfile(found[0]) and not os.path.exists(original + found[1])
        return found[0] if is_made else original + found[1]

    pattern = re.escape(copy) + r"""((?:/[^\s"'\\:,;]*)?)(?![\w.-])"""
    return re.sub(pattern, lasting, text) if original else text


def with_lasting_flags(words: list[str], copy: str, original: str) -> list[str]:
    """Only macros and the loader's search path stay in the result."""
    return [
        with_lasting_paths(word, copy, original)
        if before == "-D" or re.match(r"[-/]D|-Wl,.*(-rpath|-R)", word)
        else word
        for before, word in zip(["", *words], words)
    ]


def main() -> None:
    folder = os.path.dirname(__file__)
    with open(os.path.join(folder, "rules.json"), encoding="utf-8") as file:
        rules = json.load(file)
    compiler, *words = sys.argv[1:]
    words = [rules["replace"].get(word, word) for word in words]
    words = [word.replace("-march=native", rules["native"]) for word in words]
    words = with_lasting_flags(words, rules["copy"], rules["original"])
    is_trial = re.search("CMakeTmp|CMakeScratch|meson-private", os.getcwd() + "".join(words))
    if not is_trial and not {"-c", "-shared"}.isdisjoint(words):
        with open(os.path.join(folder, "processor-flags"), "a", encoding="utf-8") as file:
            file.write(" ".join(word for word in words if word.startswith("-m")) + "\n")
    if rules["original"] and not {"-c", "-E"}.isdisjoint(words):
        words.append(f"-fmacro-prefix-map={rules['copy']}={rules['original']}")
    launcher = [rules["launcher"]] if rules["launcher"] and "-c" in words and not is_trial else []
    command = [*launcher, compiler, *words]
    os.execv(command[0], command)


if __name__ == "__main__":
    main()
