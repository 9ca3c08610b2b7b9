orrery_module(builtins USES gameplay view)
