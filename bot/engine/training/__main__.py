import argparse

from bot.engine.training.command import add_arguments, train

parser = argparse.ArgumentParser(
    prog="python -m bot.engine.training", description="Train a net by self-play."
)
add_arguments(parser)
train(parser.parse_args())
