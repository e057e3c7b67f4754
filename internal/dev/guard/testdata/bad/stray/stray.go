package stray // breaks: imports
