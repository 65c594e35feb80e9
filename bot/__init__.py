"""aester: sealed throws, outcomes and wounds for Rise of Æster on Discord."""
