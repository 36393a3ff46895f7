// Keeps a job and its workers on one core. They take turns, and a turn costs far less on one core
// than across two.
#pragma once

// Claims a core that no other spvhound on this machine has claimed, for the life of the process.
// Returns its number, or -1 if none is free.
int affinity_claim_core(void);
// Binds this process, and all that it starts from now on. -1 does nothing.
void affinity_bind(int core);
