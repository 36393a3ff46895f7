#include "oracles/wrong_code/driver_record.h"

#include <string.h>

const EntryPoint *driver_entry(const Interpreter *interpreter) {
    for (size_t i = 0; i < interpreter_entry_count(interpreter); i++) {
        const EntryPoint *entry = interpreter_entry(interpreter, i);
        const uint32_t *size = entry->local_size;
        if (entry->model == SpvExecutionModelGLCompute)
            return size[0] == 1 && size[1] == 1 && size[2] == 1 ? entry : NULL;
    }
    return NULL;
}

RunOptions driver_run_options(Words input) {
    return (RunOptions){.input = input, .is_portable = true};
}

bool driver_predict(Interpreter *interpreter, const EntryPoint *entry, Words input,
                    Invocation *prediction) {
    RunOptions options = driver_run_options(input);
    return interpreter_run(interpreter, entry, &options, prediction);
}

void driver_record_write(const DriverRecord *record, Buffer *records) {
    buffer_append(records, record, offsetof(DriverRecord, before));
    buffer_append(records, record->before, record->size);
    buffer_append(records, record->after, record->size);
}

bool driver_record_read(Bytes *records, DriverRecord *record) {
    size_t header = offsetof(DriverRecord, before);
    if (records->size < header)
        return false;
    memcpy(record, records->data, header);
    if (record->size > (records->size - header) / 2)
        return false;
    record->before = records->data + header;
    record->after = record->before + record->size;
    size_t used = header + 2 * record->size;
    *records = (Bytes){records->data + used, records->size - used};
    return true;
}
