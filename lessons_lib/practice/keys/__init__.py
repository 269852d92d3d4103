"""Answer keys: a module for each chapter, with its EXERCISES and QUESTIONS."""
