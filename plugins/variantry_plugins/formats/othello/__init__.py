"""The record formats of Othello."""
