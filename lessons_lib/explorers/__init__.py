"""What each chapter draws: a module for each chapter, and the parts they share."""
