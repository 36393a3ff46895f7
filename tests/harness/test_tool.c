#include "harness/exec/tool.h"

#include "base/buffer.h"
#include "base/text.h"

#include <criterion/criterion.h>

Test(tool, a_message_of_any_length_keeps_its_start_and_its_reason) {
    static ToolReply reply;
    for (int length = TOOL_MESSAGE_MAX - 40; length < TOOL_MESSAGE_MAX + 40; length++) {
        Buffer message = {0};
        buffer_printf(&message, "block %0*d cannot be expressed", length, 1);
        tool_conclude(&reply, VERDICT_REJECTED, buffer_text(&message));
        cr_expect(text_starts_with(reply.message, "block 0"));
        cr_expect(text_ends_with(reply.message, "01 cannot be expressed"), "%d", length);
        cr_expect_eq(text_equal(reply.message, buffer_text(&message)),
                     message.size < TOOL_MESSAGE_MAX);
        buffer_free(&message);
    }
}
