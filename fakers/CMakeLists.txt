# One module per area of the CANN host API.
tilecheck_runtime_module(probe probe tilecheck_model)
tilecheck_stage_headers(probe/probe.h)
