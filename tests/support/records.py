"""Random records, with the text that breaks writers."""

import random

import variantry
from variantry import Record

AWKWARD = [
    'a "b" \\',
    "] [c] )(",
    "} {",
    'd;e\n\n[Event "x"]\n%f',
    "&#125; é 炮",
    "1-0 $3",
    "g:h\\]",
]


def random_record(variant, seed, plies=40, awkward=True):
    draw = random.Random(seed)
    texts = AWKWARD if awkward else ["one", "two words"]
    tags = {"EV" if variant.rule("surround") else "Event": draw.choice(texts).replace("\n", " ")}
    record = Record(variant.start(seed), tags)
    record.root.comment = draw.choice(["", *texts])
    nodes = [record.root]
    for _ in range(plies):
        parent = nodes[-1] if draw.random() < 0.85 else draw.choice(nodes)
        if moves := parent.position.legal_moves():
            nodes.append(node := parent.add(draw.choice(moves)))
            if draw.random() < 0.3:
                node.comment = draw.choice(["", *texts])
                node.annotations = tuple(
                    draw.sample([1, 2, 3, 4, 5, 6, 14, 146], draw.randrange(3))
                )
                node.clock = draw.choice([None, 0.0, 59.5, 3725.0])
    return record


def one(text, **choices):
    (record,) = variantry.reads(text, **choices)
    return record


def line(record):
    return " ".join(map(str, record.moves))


def as_people_save(text, *encodings):
    """The bytes of files that must all be read like `text`."""
    yield from (text.encode(encoding) for encoding in ("utf-8-sig", "utf-16", *encodings))
    yield text.replace("\n", "\r\n").encode(encodings[0] if encodings else "utf-8")
    yield ("\n\n" + text.replace("\n", "  \n\n")).encode()
    yield ("My games, 2024\n=====\n\n" + text).encode()
    yield text.rstrip().encode()
