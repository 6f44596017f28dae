"""Each check of `nardy doctor` has a module, so that a broken import fails only one."""
