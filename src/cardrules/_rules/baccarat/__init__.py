"""The rules of baccarat and its kin, as data. Rules that exist are valid, and can be played."""
