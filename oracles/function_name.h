// Function names in the short form that titles and signatures use.
#pragma once

// "ns::Class::method": no return type, parameters, template arguments or compiler suffixes.
// `name` is a mangled symbol or a compiler's __PRETTY_FUNCTION__. The caller frees the result.
char *function_name_shorten(const char *name);

// The part after the namespaces of the tools, which a title does not need.
const char *function_name_brief(const char *short_name);
