"""Whose work is this, and which of their files is marked?"""
