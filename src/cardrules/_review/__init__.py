"""Finds rules that are valid but probably not meant. It only advises, and refuses nothing."""
