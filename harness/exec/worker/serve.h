// The loop of a worker's child.
#pragma once

#include "harness/exec/channel.h"

void serve_await_request(Channel *channel);
_Noreturn void serve(const Target *target, Channel *channel);
