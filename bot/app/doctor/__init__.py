"""The checks of `nardy doctor`. Each has its own module, so that a broken import fails only one."""
