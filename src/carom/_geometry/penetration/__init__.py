"""What is the shortest move that ends an overlap?"""
