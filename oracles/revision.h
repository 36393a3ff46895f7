// Findings and regression entries record the revision of the oracles that judged them.
#pragma once

// Raise it when the same behaviour of a tool may get another kind or id, or none. What an earlier
// revision stored is then judged anew, and the difference is not put down to the tool.
enum { ORACLE_REVISION = 15 };
