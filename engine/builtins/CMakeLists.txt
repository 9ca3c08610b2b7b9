orrery_module(builtins USES gameplay physics view)
