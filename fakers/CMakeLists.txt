# One module per area of the CANN host API.
tilecheck_runtime_module(probe probe tilecheck_model)
tilecheck_stage_headers(probe/probe.h)

tilecheck_runtime_module(graph graph tilecheck_model)
tilecheck_stage_headers(graph/ascend_string.h graph/overflow.h graph/status.h graph/type_utils.h graph/types.h)
tilecheck_runtime_module(context context tilecheck_graph tilecheck_probe)
tilecheck_stage_headers(context/shape.h)
