/* JSON's strings and numbers. */
#ifndef BW_FORMATS_JSON_TEXT_H
#define BW_FORMATS_JSON_TEXT_H

#include "formats/sink.h"

/* Text in quotes, escaped. A byte that is not UTF-8 becomes the replacement character. */
void bw_put_json_string(bw_sink *sink, const char *text);

/* A number that reads back as the same float. One that is not finite becomes 0. */
void bw_put_json_float(bw_sink *sink, float value);

#endif
