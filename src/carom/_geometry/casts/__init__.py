"""When does a moving body or a ray first meet a solid?"""
