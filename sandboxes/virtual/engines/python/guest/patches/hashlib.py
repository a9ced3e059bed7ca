# Patches `hashlib`, whose `pbkdf2_hmac` needs OpenSSL.
def pbkdf2_hmac(hash_name, password, salt, iterations, dklen=None):
    import hmac

    keyed = hmac.new(bytes(password), None, hash_name)
    size = keyed.digest_size if dklen is None else dklen
    if iterations < 1 or size < 1:
        raise ValueError("the iterations and the key length must be greater than 0")
    key = b""
    while len(key) < size:
        block, total = bytes(salt) + (len(key) // keyed.digest_size + 1).to_bytes(4), 0
        for _ in range(iterations):
            mac = keyed.copy()
            mac.update(block)
            block = mac.digest()
            total ^= int.from_bytes(block)
        key += total.to_bytes(keyed.digest_size)
    return key[:size]
