"""Definitions with one key broken, written in every layout that TOML has."""

import copy
import json
import re

OTHER_VALUES = ["zzz", "", 9999, -3, 1.5, True, [], ["zzz"], [7], {}, {"zzz": 1}]


def keys_of(data, key=()):
    """Every key, however deep. Of a list, only the first and the last item."""
    parts = data if isinstance(data, dict) else sorted({0, len(data) - 1}) if data else ()
    for part in parts:
        yield (*key, part)
        if isinstance(data[part], dict | list):
            yield from keys_of(data[part], (*key, part))


def broken(data, key, how):
    """A copy of the data, and the key that is now at fault. `how` is "missing", "misspelt", or an
    index in OTHER_VALUES.
    """
    table = data = copy.deepcopy(data)
    for part in key[:-1]:
        table = table[part]
    if how == "missing":
        del table[key[-1]]
        return data, key[:-1]
    if how == "misspelt" and isinstance(table, dict):
        table[name := key[-1] + "q"] = table.pop(key[-1])
        return data, (*key[:-1], name)
    table[key[-1]] = OTHER_VALUES[0 if how == "misspelt" else how]
    return data, key


class Layout:
    """The data as `text`, in a layout that `draw` picks. `lines` has the line of each key."""

    def __init__(self, data, draw):
        self.draw, self.text, self.lines = draw, "# [a] = 'b\n", {}
        self.table(data, ())
        self.text = self.text.replace("\n", draw.choice(["\n", "\r\n"]))

    def mark(self, key):
        for length in range(1, len(key) + 1):
            self.lines.setdefault(key[:length], self.text.count("\n") + 1)

    def name(self, key):
        def spelt(part):
            forms = [json.dumps(part, ensure_ascii=False)] + [f"'{part}'"] * ("'" not in part)
            return self.draw.choice(forms + [part] * 4 * bool(re.fullmatch(r"[\w-]+", part, re.A)))

        return self.draw.choice([".", " . "]).join(spelt(x) for x in key if isinstance(x, str))

    def end_line(self):
        self.text += self.draw.choice(["\n", "\n", "\n\n", ' # "x = [{\n'])

    def table(self, data, key):
        later = {}
        for name, value in data.items():
            items = value if isinstance(value, list) and value else [value]
            if all(isinstance(item, dict) for item in items) and self.draw.random() < 0.6:
                later[*key, name] = value
            else:
                self.pair(value, key, (name,))
        for own, value in later.items():
            is_list = isinstance(value, list)
            for index, item in enumerate(value if is_list else [value]):
                self.mark(place := (*own, index) if is_list else own)
                self.text += f"[[{self.name(own)}]]" if is_list else f"[{self.name(own)}]"
                self.end_line()
                self.table(item, place)

    def pair(self, value, table, key):
        if isinstance(value, dict) and value and self.draw.random() < 0.6:
            for name, each in value.items():
                self.pair(each, table, (*key, name))
        else:
            self.text += f"{self.name(key)} = "
            self.value(value, table + key)
            self.end_line()

    def value(self, value, key):
        self.mark(key)
        if isinstance(value, dict):
            self.text += "{"
            for index, (name, each) in enumerate(value.items()):
                self.text += f"{',' * bool(index)} {self.name([name])} = "
                self.value(each, (*key, name))
            self.text += " }"
        elif isinstance(value, list):
            gap = self.draw.choice([" ", "\n  ", " # ],\n  "])
            self.text += "["
            for index, each in enumerate(value):
                self.text += gap
                self.value(each, (*key, index))
                self.text += ","
            self.text += gap + "]"
        elif isinstance(value, str) and ("\n" in value or self.draw.random() < 0.2):
            self.text += f"'''\n{value}'''"
        else:
            self.text += json.dumps(value, ensure_ascii=False)
