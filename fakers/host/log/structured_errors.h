// The errors that name the offending parameter. Their arguments are strings or integers.
#pragma once

#include "fakers/host/log/log_calls.h"

#define TILECHECK_INVALID(op, ...) (static_cast<void>(op), ::tilecheck::LogStructured(__FILE__, __LINE__, __VA_ARGS__))

// (op, parameter, actual, expected)
#define OP_LOGE_FOR_INVALID_SHAPE(op, ...) TILECHECK_INVALID(op, "{0}: shape is {1}, expected {2}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM(op, ...) TILECHECK_INVALID(op, "{0}: rank is {1}, expected {2}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE(op, ...) TILECHECK_INVALID(op, "{0}: size is {1}, expected {2}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT(op, ...) TILECHECK_INVALID(op, "{0}: format is {1}, expected {2}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE(op, ...) TILECHECK_INVALID(op, "{0}: dtype is {1}, expected {2}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUM(op, ...) \
  TILECHECK_INVALID(op, "{0}: tensor count is {1}, expected {2}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE(op, ...) TILECHECK_INVALID(op, "{0}: value is {1}, expected {2}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE(op, ...) TILECHECK_INVALID(op, "{0}: length is {1}, expected {2}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_STRIDE(op, ...) TILECHECK_INVALID(op, "{0}: stride is {1}, expected {2}", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR(op, ...) \
  TILECHECK_INVALID(op, "attribute {0}: value is {1}, expected {2}", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_ATTR_SIZE(op, ...) \
  TILECHECK_INVALID(op, "attribute {0}: length is {1}, expected {2}", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPE(op, ...) \
  TILECHECK_INVALID(op, "input {0}: shape is {1}, expected {2}", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_SHAPESIZE(op, ...) \
  TILECHECK_INVALID(op, "input {0}: size is {1}, expected {2}", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_FORMAT(op, ...) \
  TILECHECK_INVALID(op, "input {0}: format is {1}, expected {2}", __VA_ARGS__)
#define OP_LOGE_WITH_INVALID_INPUT_DTYPE(op, ...) \
  TILECHECK_INVALID(op, "input {0}: dtype is {1}, expected {2}", __VA_ARGS__)

// (op, parameters, actual, reason)
#define OP_LOGE_FOR_INVALID_SHAPE_WITH_REASON(op, ...) TILECHECK_INVALID(op, "{0}: shape is {1}: {2}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPES_WITH_REASON(op, ...) TILECHECK_INVALID(op, "{0}: shapes are {1}: {2}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIM_WITH_REASON(op, ...) TILECHECK_INVALID(op, "{0}: rank is {1}: {2}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPEDIMS_WITH_REASON(op, ...) TILECHECK_INVALID(op, "{0}: ranks are {1}: {2}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZE_WITH_REASON(op, ...) TILECHECK_INVALID(op, "{0}: size is {1}: {2}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_SHAPESIZES_WITH_REASON(op, ...) \
  TILECHECK_INVALID(op, "{0}: sizes are {1}: {2}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMAT_WITH_REASON(op, ...) TILECHECK_INVALID(op, "{0}: format is {1}: {2}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_FORMATS_WITH_REASON(op, ...) TILECHECK_INVALID(op, "{0}: formats are {1}: {2}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPE_WITH_REASON(op, ...) TILECHECK_INVALID(op, "{0}: dtype is {1}: {2}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_DTYPES_WITH_REASON(op, ...) TILECHECK_INVALID(op, "{0}: dtypes are {1}: {2}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_TENSORNUMS_WITH_REASON(op, ...) \
  TILECHECK_INVALID(op, "{0}: tensor counts are {1}: {2}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUE_WITH_REASON(op, ...) TILECHECK_INVALID(op, "{0}: value is {1}: {2}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_VALUES_WITH_REASON(op, ...) TILECHECK_INVALID(op, "{0}: values are {1}: {2}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_LISTSIZE_WITH_REASON(op, ...) TILECHECK_INVALID(op, "{0}: length is {1}: {2}", __VA_ARGS__)

// (op, name) and (op, name, reason)
#define OP_LOGE_WITH_INVALID_INPUT(op, ...) TILECHECK_INVALID(op, "{0} is missing", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_ARGUMENT_WITH_REASON(op, ...) TILECHECK_INVALID(op, "{0}: {1}", __VA_ARGS__)
#define OP_LOGE_FOR_FILE_PATH(op, ...) TILECHECK_INVALID(op, "bad path {0}: {1}", __VA_ARGS__)
#define OP_LOGE_FOR_FILE_OPEN(op, ...) TILECHECK_INVALID(op, "cannot open {0}: {1}", __VA_ARGS__)
#define OP_LOGE_FOR_FILE_PARSE(op, ...) TILECHECK_INVALID(op, "cannot parse {0}: {1}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_GRAPH_NODE(node, reason) TILECHECK_INVALID(0, "node {0}: {1}", node, reason)

// (op, file, item, actual, expected or reason)
#define OP_LOGE_FOR_INVALID_CONFIG(op, ...) TILECHECK_INVALID(op, "{0}: {1} is {2}, expected {3}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_CONFIG_WITH_REASON(op, ...) TILECHECK_INVALID(op, "{0}: {1} is {2}: {3}", __VA_ARGS__)
#define OP_LOGE_FOR_INVALID_CONFIGS_WITH_REASON(op, ...) TILECHECK_INVALID(op, "{0}: {1} are {2}: {3}", __VA_ARGS__)
