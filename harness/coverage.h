// Placeholder declarations are completed with the runner.
#pragma once
typedef struct Coverage Coverage;
