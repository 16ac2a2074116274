// Runs before the sanitized module starts. ASan's shadow memory takes the first eighth of the address space.
/* global Module */
Module['host'].grow(640 << 20);
