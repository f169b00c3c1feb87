"""Shorthands for random games and their moves."""

from variantry import testing


def random_game(variant, seed, plies, start=None):
    return testing.random_game(start or variant.start(seed), seed, plies)


def coordinates(position):
    return sorted(map(str, position.legal_moves()))


def assert_sound(variant, seeds, plies):
    testing.check_variant(variant, games=len(seeds), plies=plies, seed=seeds[0])
