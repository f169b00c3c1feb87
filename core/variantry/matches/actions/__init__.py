"""What each action does to a match.

Each function takes the state and the action, and returns the next state or raises Refused. It also
completes the action with whatever a replay must not work out again.
"""
