/*eslint-disable block-scoped-var, id-length, no-control-regex, no-magic-numbers, no-mixed-operators, no-prototype-builtins, no-redeclare, no-shadow, no-var, sort-vars, default-case, jsdoc/require-param*/
import $protobuf from "../runtime.ts";

// Common aliases
const $Reader = $protobuf.Reader, $Writer = $protobuf.Writer, $util = $protobuf.util;
const $Object = $util.global.Object, $undefined = $util.global.undefined, $Error = $util.global.Error, $RangeError = $util.global.RangeError;

// Exported root namespace
const $root = $protobuf.roots["picket_stats"] || ($protobuf.roots["picket_stats"] = {});

export const picket = $root.picket = (() => {

    /**
     * Namespace picket.
     * @exports picket
     * @namespace
     */
    const picket = {};

    picket.v1 = (function() {

        /**
         * Namespace v1.
         * @memberof picket
         * @namespace
         */
        const v1 = {};

        v1.SweepPart = (function() {

            /**
             * Properties of a SweepPart.
             * @typedef {Object} picket.v1.SweepPart.$Properties
             * @property {number} [sweepId] SweepPart sweepId
             * @property {number} [index] SweepPart index
             * @property {number} [count] SweepPart count
             * @property {Uint8Array} [bytes] SweepPart bytes
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a SweepPart.
             * @memberof picket.v1
             * @interface ISweepPart
             * @augments picket.v1.SweepPart.$Properties
             * @deprecated Use picket.v1.SweepPart.$Properties instead.
             */

            /**
             * Shape of a SweepPart.
             * @typedef {picket.v1.SweepPart.$Properties} picket.v1.SweepPart.$Shape
             */

            /**
             * Constructs a new SweepPart.
             * @memberof picket.v1
             * @classdesc Represents a SweepPart.
             * @constructor
             * @param {picket.v1.SweepPart.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const SweepPart = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * SweepPart sweepId.
             * @member {number} sweepId
             * @memberof picket.v1.SweepPart
             * @instance
             */
            SweepPart.prototype.sweepId = 0;

            /**
             * SweepPart index.
             * @member {number} index
             * @memberof picket.v1.SweepPart
             * @instance
             */
            SweepPart.prototype.index = 0;

            /**
             * SweepPart count.
             * @member {number} count
             * @memberof picket.v1.SweepPart
             * @instance
             */
            SweepPart.prototype.count = 0;

            /**
             * SweepPart bytes.
             * @member {Uint8Array} bytes
             * @memberof picket.v1.SweepPart
             * @instance
             */
            SweepPart.prototype.bytes = $util.newBuffer([]);

            /**
             * Encodes the specified SweepPart message. Does not implicitly {@link picket.v1.SweepPart.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.SweepPart
             * @static
             * @param {picket.v1.SweepPart.$Properties} message SweepPart message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            SweepPart.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.sweepId != null && $Object.hasOwnProperty.call(message, "sweepId") && !$Object.is(message.sweepId, 0))
                    writer.uint32(/* id 1, wireType 1 =*/9).double(message.sweepId);
                if (message.index != null && $Object.hasOwnProperty.call(message, "index") && message.index !== 0)
                    writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.index);
                if (message.count != null && $Object.hasOwnProperty.call(message, "count") && message.count !== 0)
                    writer.uint32(/* id 3, wireType 0 =*/24).uint32(message.count);
                if (message.bytes != null && $Object.hasOwnProperty.call(message, "bytes") && message.bytes.length)
                    writer.uint32(/* id 4, wireType 2 =*/34).bytes(message.bytes);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a SweepPart message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.SweepPart
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.SweepPart & picket.v1.SweepPart.$Shape} SweepPart
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            SweepPart.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.SweepPart();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.sweepId = value;
                            else
                                delete message.sweepId;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.index = value;
                            else
                                delete message.index;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.count = value;
                            else
                                delete message.count;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.bytes()).length)
                                message.bytes = value;
                            else
                                delete message.bytes;
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return SweepPart;
        })();

        v1.Sweep = (function() {

            /**
             * Properties of a Sweep.
             * @typedef {Object} picket.v1.Sweep.$Properties
             * @property {string} [bootId] Sweep bootId
             * @property {number} [monotonicMs] Sweep monotonicMs
             * @property {number} [wallMs] Sweep wallMs
             * @property {number} [intervalMs] Sweep intervalMs
             * @property {Uint8Array} [inventory] Sweep inventory
             * @property {string} [inventoryHash] Sweep inventoryHash
             * @property {Uint8Array} [readings] Sweep readings
             * @property {Array.<number>} [readingEnds] Sweep readingEnds
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Sweep.
             * @memberof picket.v1
             * @interface ISweep
             * @augments picket.v1.Sweep.$Properties
             * @deprecated Use picket.v1.Sweep.$Properties instead.
             */

            /**
             * Shape of a Sweep.
             * @typedef {picket.v1.Sweep.$Properties} picket.v1.Sweep.$Shape
             */

            /**
             * Constructs a new Sweep.
             * @memberof picket.v1
             * @classdesc Represents a Sweep.
             * @constructor
             * @param {picket.v1.Sweep.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Sweep = function (properties) {
                this.readingEnds = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Sweep bootId.
             * @member {string} bootId
             * @memberof picket.v1.Sweep
             * @instance
             */
            Sweep.prototype.bootId = "";

            /**
             * Sweep monotonicMs.
             * @member {number} monotonicMs
             * @memberof picket.v1.Sweep
             * @instance
             */
            Sweep.prototype.monotonicMs = 0;

            /**
             * Sweep wallMs.
             * @member {number} wallMs
             * @memberof picket.v1.Sweep
             * @instance
             */
            Sweep.prototype.wallMs = 0;

            /**
             * Sweep intervalMs.
             * @member {number} intervalMs
             * @memberof picket.v1.Sweep
             * @instance
             */
            Sweep.prototype.intervalMs = 0;

            /**
             * Sweep inventory.
             * @member {Uint8Array} inventory
             * @memberof picket.v1.Sweep
             * @instance
             */
            Sweep.prototype.inventory = $util.newBuffer([]);

            /**
             * Sweep inventoryHash.
             * @member {string} inventoryHash
             * @memberof picket.v1.Sweep
             * @instance
             */
            Sweep.prototype.inventoryHash = "";

            /**
             * Sweep readings.
             * @member {Uint8Array} readings
             * @memberof picket.v1.Sweep
             * @instance
             */
            Sweep.prototype.readings = $util.newBuffer([]);

            /**
             * Sweep readingEnds.
             * @member {Array.<number>} readingEnds
             * @memberof picket.v1.Sweep
             * @instance
             */
            Sweep.prototype.readingEnds = $util.emptyArray;

            /**
             * Encodes the specified Sweep message. Does not implicitly {@link picket.v1.Sweep.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Sweep
             * @static
             * @param {picket.v1.Sweep.$Properties} message Sweep message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Sweep.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.bootId != null && $Object.hasOwnProperty.call(message, "bootId") && message.bootId !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.bootId);
                if (message.monotonicMs != null && $Object.hasOwnProperty.call(message, "monotonicMs") && !$Object.is(message.monotonicMs, 0))
                    writer.uint32(/* id 2, wireType 1 =*/17).double(message.monotonicMs);
                if (message.wallMs != null && $Object.hasOwnProperty.call(message, "wallMs") && !$Object.is(message.wallMs, 0))
                    writer.uint32(/* id 3, wireType 1 =*/25).double(message.wallMs);
                if (message.intervalMs != null && $Object.hasOwnProperty.call(message, "intervalMs") && message.intervalMs !== 0)
                    writer.uint32(/* id 4, wireType 0 =*/32).uint32(message.intervalMs);
                if (message.inventory != null && $Object.hasOwnProperty.call(message, "inventory") && message.inventory.length)
                    writer.uint32(/* id 5, wireType 2 =*/42).bytes(message.inventory);
                if (message.inventoryHash != null && $Object.hasOwnProperty.call(message, "inventoryHash") && message.inventoryHash !== "")
                    writer.uint32(/* id 6, wireType 2 =*/50).string(message.inventoryHash);
                if (message.readings != null && $Object.hasOwnProperty.call(message, "readings") && message.readings.length)
                    writer.uint32(/* id 7, wireType 2 =*/58).bytes(message.readings);
                if (message.readingEnds != null && message.readingEnds.length)
                    writer.uint32(/* id 8, wireType 2 =*/66).uint32s(message.readingEnds);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Sweep message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Sweep
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Sweep & picket.v1.Sweep.$Shape} Sweep
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Sweep.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.Sweep();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.bootId = value;
                            else
                                delete message.bootId;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.monotonicMs = value;
                            else
                                delete message.monotonicMs;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.wallMs = value;
                            else
                                delete message.wallMs;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.intervalMs = value;
                            else
                                delete message.intervalMs;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.bytes()).length)
                                message.inventory = value;
                            else
                                delete message.inventory;
                            continue;
                        }
                    case 6: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.inventoryHash = value;
                            else
                                delete message.inventoryHash;
                            continue;
                        }
                    case 7: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.bytes()).length)
                                message.readings = value;
                            else
                                delete message.readings;
                            continue;
                        }
                    case 8: {
                            if (wireType === 2) {
                                if (!(message.readingEnds && message.readingEnds.length))
                                    message.readingEnds = [];
                                reader.uint32s(message.readingEnds);
                                continue;
                            }
                            if (wireType !== 0)
                                break;
                            if (!(message.readingEnds && message.readingEnds.length))
                                message.readingEnds = [];
                            message.readingEnds.push(reader.uint32());
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return Sweep;
        })();

        v1.Inventory = (function() {

            /**
             * Properties of an Inventory.
             * @typedef {Object} picket.v1.Inventory.$Properties
             * @property {Array.<picket.v1.Unit.$Properties>} [units] Inventory units
             * @property {number} [cpuCores] Inventory cpuCores
             * @property {number} [memoryBytes] Inventory memoryBytes
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of an Inventory.
             * @memberof picket.v1
             * @interface IInventory
             * @augments picket.v1.Inventory.$Properties
             * @deprecated Use picket.v1.Inventory.$Properties instead.
             */

            /**
             * Shape of an Inventory.
             * @typedef {picket.v1.Inventory.$Properties} picket.v1.Inventory.$Shape
             */

            /**
             * Constructs a new Inventory.
             * @memberof picket.v1
             * @classdesc Represents an Inventory.
             * @constructor
             * @param {picket.v1.Inventory.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Inventory = function (properties) {
                this.units = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Inventory units.
             * @member {Array.<picket.v1.Unit>} units
             * @memberof picket.v1.Inventory
             * @instance
             */
            Inventory.prototype.units = $util.emptyArray;

            /**
             * Inventory cpuCores.
             * @member {number} cpuCores
             * @memberof picket.v1.Inventory
             * @instance
             */
            Inventory.prototype.cpuCores = 0;

            /**
             * Inventory memoryBytes.
             * @member {number} memoryBytes
             * @memberof picket.v1.Inventory
             * @instance
             */
            Inventory.prototype.memoryBytes = 0;

            /**
             * Encodes the specified Inventory message. Does not implicitly {@link picket.v1.Inventory.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Inventory
             * @static
             * @param {picket.v1.Inventory.$Properties} message Inventory message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Inventory.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.units != null && message.units.length)
                    for (let i = 0; i < message.units.length; ++i)
                        $root.picket.v1.Unit.encode(message.units[i], writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                if (message.cpuCores != null && $Object.hasOwnProperty.call(message, "cpuCores") && message.cpuCores !== 0)
                    writer.uint32(/* id 2, wireType 0 =*/16).uint32(message.cpuCores);
                if (message.memoryBytes != null && $Object.hasOwnProperty.call(message, "memoryBytes") && !$Object.is(message.memoryBytes, 0))
                    writer.uint32(/* id 3, wireType 1 =*/25).double(message.memoryBytes);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes an Inventory message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Inventory
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Inventory & picket.v1.Inventory.$Shape} Inventory
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Inventory.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.Inventory();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            if (!(message.units && message.units.length))
                                message.units = [];
                            message.units.push($root.picket.v1.Unit.decode(reader, reader.size(), $undefined, _depth + 1));
                            continue;
                        }
                    case 2: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.cpuCores = value;
                            else
                                delete message.cpuCores;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.memoryBytes = value;
                            else
                                delete message.memoryBytes;
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return Inventory;
        })();

        v1.Unit = (function() {

            /**
             * Properties of a Unit.
             * @typedef {Object} picket.v1.Unit.$Properties
             * @property {string} [kind] Unit kind
             * @property {string} [uid] Unit uid
             * @property {string} [namespace] Unit namespace
             * @property {string} [name] Unit name
             * @property {Array.<picket.v1.Cgroup.$Properties>} [cgroups] Unit cgroups
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Unit.
             * @memberof picket.v1
             * @interface IUnit
             * @augments picket.v1.Unit.$Properties
             * @deprecated Use picket.v1.Unit.$Properties instead.
             */

            /**
             * Shape of a Unit.
             * @typedef {picket.v1.Unit.$Properties} picket.v1.Unit.$Shape
             */

            /**
             * Constructs a new Unit.
             * @memberof picket.v1
             * @classdesc Represents a Unit.
             * @constructor
             * @param {picket.v1.Unit.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Unit = function (properties) {
                this.cgroups = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Unit kind.
             * @member {string} kind
             * @memberof picket.v1.Unit
             * @instance
             */
            Unit.prototype.kind = "";

            /**
             * Unit uid.
             * @member {string} uid
             * @memberof picket.v1.Unit
             * @instance
             */
            Unit.prototype.uid = "";

            /**
             * Unit namespace.
             * @member {string} namespace
             * @memberof picket.v1.Unit
             * @instance
             */
            Unit.prototype.namespace = "";

            /**
             * Unit name.
             * @member {string} name
             * @memberof picket.v1.Unit
             * @instance
             */
            Unit.prototype.name = "";

            /**
             * Unit cgroups.
             * @member {Array.<picket.v1.Cgroup>} cgroups
             * @memberof picket.v1.Unit
             * @instance
             */
            Unit.prototype.cgroups = $util.emptyArray;

            /**
             * Encodes the specified Unit message. Does not implicitly {@link picket.v1.Unit.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Unit
             * @static
             * @param {picket.v1.Unit.$Properties} message Unit message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Unit.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.kind != null && $Object.hasOwnProperty.call(message, "kind") && message.kind !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.kind);
                if (message.uid != null && $Object.hasOwnProperty.call(message, "uid") && message.uid !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.uid);
                if (message.namespace != null && $Object.hasOwnProperty.call(message, "namespace") && message.namespace !== "")
                    writer.uint32(/* id 3, wireType 2 =*/26).string(message.namespace);
                if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                    writer.uint32(/* id 4, wireType 2 =*/34).string(message.name);
                if (message.cgroups != null && message.cgroups.length)
                    for (let i = 0; i < message.cgroups.length; ++i)
                        $root.picket.v1.Cgroup.encode(message.cgroups[i], writer.uint32(/* id 5, wireType 2 =*/42).fork(), _depth + 1).ldelim();
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Unit message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Unit
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Unit & picket.v1.Unit.$Shape} Unit
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Unit.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.Unit();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.kind = value;
                            else
                                delete message.kind;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.uid = value;
                            else
                                delete message.uid;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.namespace = value;
                            else
                                delete message.namespace;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.name = value;
                            else
                                delete message.name;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 2)
                                break;
                            if (!(message.cgroups && message.cgroups.length))
                                message.cgroups = [];
                            message.cgroups.push($root.picket.v1.Cgroup.decode(reader, reader.size(), $undefined, _depth + 1));
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return Unit;
        })();

        v1.Cgroup = (function() {

            /**
             * Properties of a Cgroup.
             * @typedef {Object} picket.v1.Cgroup.$Properties
             * @property {string} [path] Cgroup path
             * @property {string} [containerId] Cgroup containerId
             * @property {string} [container] Cgroup container
             * @property {number} [restarts] Cgroup restarts
             * @property {string} [image] Cgroup image
             * @property {number} [startedAtMs] Cgroup startedAtMs
             * @property {boolean} [ended] Cgroup ended
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Cgroup.
             * @memberof picket.v1
             * @interface ICgroup
             * @augments picket.v1.Cgroup.$Properties
             * @deprecated Use picket.v1.Cgroup.$Properties instead.
             */

            /**
             * Shape of a Cgroup.
             * @typedef {picket.v1.Cgroup.$Properties} picket.v1.Cgroup.$Shape
             */

            /**
             * Constructs a new Cgroup.
             * @memberof picket.v1
             * @classdesc Represents a Cgroup.
             * @constructor
             * @param {picket.v1.Cgroup.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Cgroup = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Cgroup path.
             * @member {string} path
             * @memberof picket.v1.Cgroup
             * @instance
             */
            Cgroup.prototype.path = "";

            /**
             * Cgroup containerId.
             * @member {string} containerId
             * @memberof picket.v1.Cgroup
             * @instance
             */
            Cgroup.prototype.containerId = "";

            /**
             * Cgroup container.
             * @member {string} container
             * @memberof picket.v1.Cgroup
             * @instance
             */
            Cgroup.prototype.container = "";

            /**
             * Cgroup restarts.
             * @member {number} restarts
             * @memberof picket.v1.Cgroup
             * @instance
             */
            Cgroup.prototype.restarts = 0;

            /**
             * Cgroup image.
             * @member {string} image
             * @memberof picket.v1.Cgroup
             * @instance
             */
            Cgroup.prototype.image = "";

            /**
             * Cgroup startedAtMs.
             * @member {number} startedAtMs
             * @memberof picket.v1.Cgroup
             * @instance
             */
            Cgroup.prototype.startedAtMs = 0;

            /**
             * Cgroup ended.
             * @member {boolean} ended
             * @memberof picket.v1.Cgroup
             * @instance
             */
            Cgroup.prototype.ended = false;

            /**
             * Encodes the specified Cgroup message. Does not implicitly {@link picket.v1.Cgroup.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Cgroup
             * @static
             * @param {picket.v1.Cgroup.$Properties} message Cgroup message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Cgroup.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.path != null && $Object.hasOwnProperty.call(message, "path") && message.path !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.path);
                if (message.containerId != null && $Object.hasOwnProperty.call(message, "containerId") && message.containerId !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.containerId);
                if (message.container != null && $Object.hasOwnProperty.call(message, "container") && message.container !== "")
                    writer.uint32(/* id 3, wireType 2 =*/26).string(message.container);
                if (message.restarts != null && $Object.hasOwnProperty.call(message, "restarts") && message.restarts !== 0)
                    writer.uint32(/* id 4, wireType 0 =*/32).uint32(message.restarts);
                if (message.image != null && $Object.hasOwnProperty.call(message, "image") && message.image !== "")
                    writer.uint32(/* id 5, wireType 2 =*/42).string(message.image);
                if (message.startedAtMs != null && $Object.hasOwnProperty.call(message, "startedAtMs") && !$Object.is(message.startedAtMs, 0))
                    writer.uint32(/* id 6, wireType 1 =*/49).double(message.startedAtMs);
                if (message.ended != null && $Object.hasOwnProperty.call(message, "ended") && message.ended !== false)
                    writer.uint32(/* id 7, wireType 0 =*/56).bool(message.ended);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Cgroup message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Cgroup
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Cgroup & picket.v1.Cgroup.$Shape} Cgroup
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Cgroup.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.Cgroup();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.path = value;
                            else
                                delete message.path;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.containerId = value;
                            else
                                delete message.containerId;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.container = value;
                            else
                                delete message.container;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.restarts = value;
                            else
                                delete message.restarts;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.image = value;
                            else
                                delete message.image;
                            continue;
                        }
                    case 6: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.startedAtMs = value;
                            else
                                delete message.startedAtMs;
                            continue;
                        }
                    case 7: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.bool())
                                message.ended = value;
                            else
                                delete message.ended;
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return Cgroup;
        })();

        v1.Reading = (function() {

            /**
             * Properties of a Reading.
             * @typedef {Object} picket.v1.Reading.$Properties
             * @property {number} [monotonicMs] Reading monotonicMs
             * @property {picket.v1.Cpu.$Properties} [cpu] Reading cpu
             * @property {picket.v1.Memory.$Properties} [memory] Reading memory
             * @property {number} [oomKills] Reading oomKills
             * @property {number} [earlierOomKills] Reading earlierOomKills
             * @property {number|null} [tasks] Reading tasks
             * @property {picket.v1.Pressure.$Properties} [cpuPressure] Reading cpuPressure
             * @property {picket.v1.Pressure.$Properties} [memoryPressure] Reading memoryPressure
             * @property {picket.v1.Pressure.$Properties} [ioPressure] Reading ioPressure
             * @property {Array.<picket.v1.Disk.$Properties>} [disks] Reading disks
             * @property {Array.<picket.v1.NetworkInterface.$Properties>} [interfaces] Reading interfaces
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Reading.
             * @memberof picket.v1
             * @interface IReading
             * @augments picket.v1.Reading.$Properties
             * @deprecated Use picket.v1.Reading.$Properties instead.
             */

            /**
             * Shape of a Reading.
             * @typedef {picket.v1.Reading.$Properties} picket.v1.Reading.$Shape
             */

            /**
             * Constructs a new Reading.
             * @memberof picket.v1
             * @classdesc Represents a Reading.
             * @constructor
             * @param {picket.v1.Reading.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Reading = function (properties) {
                this.disks = [];
                this.interfaces = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Reading monotonicMs.
             * @member {number} monotonicMs
             * @memberof picket.v1.Reading
             * @instance
             */
            Reading.prototype.monotonicMs = 0;

            /**
             * Reading cpu.
             * @member {picket.v1.Cpu} cpu
             * @memberof picket.v1.Reading
             * @instance
             */
            Reading.prototype.cpu = null;

            /**
             * Reading memory.
             * @member {picket.v1.Memory} memory
             * @memberof picket.v1.Reading
             * @instance
             */
            Reading.prototype.memory = null;

            /**
             * Reading oomKills.
             * @member {number} oomKills
             * @memberof picket.v1.Reading
             * @instance
             */
            Reading.prototype.oomKills = 0;

            /**
             * Reading earlierOomKills.
             * @member {number} earlierOomKills
             * @memberof picket.v1.Reading
             * @instance
             */
            Reading.prototype.earlierOomKills = 0;

            /**
             * Reading tasks.
             * @member {number|null} tasks
             * @memberof picket.v1.Reading
             * @instance
             */
            Reading.prototype.tasks = null;

            /**
             * Reading cpuPressure.
             * @member {picket.v1.Pressure} cpuPressure
             * @memberof picket.v1.Reading
             * @instance
             */
            Reading.prototype.cpuPressure = null;

            /**
             * Reading memoryPressure.
             * @member {picket.v1.Pressure} memoryPressure
             * @memberof picket.v1.Reading
             * @instance
             */
            Reading.prototype.memoryPressure = null;

            /**
             * Reading ioPressure.
             * @member {picket.v1.Pressure} ioPressure
             * @memberof picket.v1.Reading
             * @instance
             */
            Reading.prototype.ioPressure = null;

            /**
             * Reading disks.
             * @member {Array.<picket.v1.Disk>} disks
             * @memberof picket.v1.Reading
             * @instance
             */
            Reading.prototype.disks = $util.emptyArray;

            /**
             * Reading interfaces.
             * @member {Array.<picket.v1.NetworkInterface>} interfaces
             * @memberof picket.v1.Reading
             * @instance
             */
            Reading.prototype.interfaces = $util.emptyArray;

            // OneOf field names bound to virtual getters and setters
            let $oneOfFields;

            // Virtual OneOf for proto3 optional field
            $Object.defineProperty(Reading.prototype, "_tasks", {
                get: $util.oneOfGetter($oneOfFields = ["tasks"]),
                set: $util.oneOfSetter($oneOfFields)
            });

            /**
             * Encodes the specified Reading message. Does not implicitly {@link picket.v1.Reading.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Reading
             * @static
             * @param {picket.v1.Reading.$Properties} message Reading message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Reading.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.monotonicMs != null && $Object.hasOwnProperty.call(message, "monotonicMs") && !$Object.is(message.monotonicMs, 0))
                    writer.uint32(/* id 1, wireType 1 =*/9).double(message.monotonicMs);
                if (message.cpu != null && $Object.hasOwnProperty.call(message, "cpu"))
                    $root.picket.v1.Cpu.encode(message.cpu, writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                if (message.memory != null && $Object.hasOwnProperty.call(message, "memory"))
                    $root.picket.v1.Memory.encode(message.memory, writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
                if (message.oomKills != null && $Object.hasOwnProperty.call(message, "oomKills") && !$Object.is(message.oomKills, 0))
                    writer.uint32(/* id 4, wireType 1 =*/33).double(message.oomKills);
                if (message.earlierOomKills != null && $Object.hasOwnProperty.call(message, "earlierOomKills") && !$Object.is(message.earlierOomKills, 0))
                    writer.uint32(/* id 5, wireType 1 =*/41).double(message.earlierOomKills);
                if (message.tasks != null && $Object.hasOwnProperty.call(message, "tasks"))
                    writer.uint32(/* id 6, wireType 1 =*/49).double(message.tasks);
                if (message.cpuPressure != null && $Object.hasOwnProperty.call(message, "cpuPressure"))
                    $root.picket.v1.Pressure.encode(message.cpuPressure, writer.uint32(/* id 7, wireType 2 =*/58).fork(), _depth + 1).ldelim();
                if (message.memoryPressure != null && $Object.hasOwnProperty.call(message, "memoryPressure"))
                    $root.picket.v1.Pressure.encode(message.memoryPressure, writer.uint32(/* id 8, wireType 2 =*/66).fork(), _depth + 1).ldelim();
                if (message.ioPressure != null && $Object.hasOwnProperty.call(message, "ioPressure"))
                    $root.picket.v1.Pressure.encode(message.ioPressure, writer.uint32(/* id 9, wireType 2 =*/74).fork(), _depth + 1).ldelim();
                if (message.disks != null && message.disks.length)
                    for (let i = 0; i < message.disks.length; ++i)
                        $root.picket.v1.Disk.encode(message.disks[i], writer.uint32(/* id 10, wireType 2 =*/82).fork(), _depth + 1).ldelim();
                if (message.interfaces != null && message.interfaces.length)
                    for (let i = 0; i < message.interfaces.length; ++i)
                        $root.picket.v1.NetworkInterface.encode(message.interfaces[i], writer.uint32(/* id 11, wireType 2 =*/90).fork(), _depth + 1).ldelim();
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Reading message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Reading
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Reading & picket.v1.Reading.$Shape} Reading
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Reading.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.Reading();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.monotonicMs = value;
                            else
                                delete message.monotonicMs;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            message.cpu = $root.picket.v1.Cpu.decode(reader, reader.size(), $undefined, _depth + 1, message.cpu);
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            message.memory = $root.picket.v1.Memory.decode(reader, reader.size(), $undefined, _depth + 1, message.memory);
                            continue;
                        }
                    case 4: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.oomKills = value;
                            else
                                delete message.oomKills;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.earlierOomKills = value;
                            else
                                delete message.earlierOomKills;
                            continue;
                        }
                    case 6: {
                            if (wireType !== 1)
                                break;
                            message.tasks = reader.double();
                            message._tasks = "tasks";
                            continue;
                        }
                    case 7: {
                            if (wireType !== 2)
                                break;
                            message.cpuPressure = $root.picket.v1.Pressure.decode(reader, reader.size(), $undefined, _depth + 1, message.cpuPressure);
                            continue;
                        }
                    case 8: {
                            if (wireType !== 2)
                                break;
                            message.memoryPressure = $root.picket.v1.Pressure.decode(reader, reader.size(), $undefined, _depth + 1, message.memoryPressure);
                            continue;
                        }
                    case 9: {
                            if (wireType !== 2)
                                break;
                            message.ioPressure = $root.picket.v1.Pressure.decode(reader, reader.size(), $undefined, _depth + 1, message.ioPressure);
                            continue;
                        }
                    case 10: {
                            if (wireType !== 2)
                                break;
                            if (!(message.disks && message.disks.length))
                                message.disks = [];
                            message.disks.push($root.picket.v1.Disk.decode(reader, reader.size(), $undefined, _depth + 1));
                            continue;
                        }
                    case 11: {
                            if (wireType !== 2)
                                break;
                            if (!(message.interfaces && message.interfaces.length))
                                message.interfaces = [];
                            message.interfaces.push($root.picket.v1.NetworkInterface.decode(reader, reader.size(), $undefined, _depth + 1));
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return Reading;
        })();

        v1.Cpu = (function() {

            /**
             * Properties of a Cpu.
             * @typedef {Object} picket.v1.Cpu.$Properties
             * @property {number} [usageSeconds] Cpu usageSeconds
             * @property {number} [userSeconds] Cpu userSeconds
             * @property {number} [systemSeconds] Cpu systemSeconds
             * @property {number} [periods] Cpu periods
             * @property {number} [throttledPeriods] Cpu throttledPeriods
             * @property {number} [throttledSeconds] Cpu throttledSeconds
             * @property {number} [quotaUs] Cpu quotaUs
             * @property {number} [periodUs] Cpu periodUs
             * @property {number} [shares] Cpu shares
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Cpu.
             * @memberof picket.v1
             * @interface ICpu
             * @augments picket.v1.Cpu.$Properties
             * @deprecated Use picket.v1.Cpu.$Properties instead.
             */

            /**
             * Shape of a Cpu.
             * @typedef {picket.v1.Cpu.$Properties} picket.v1.Cpu.$Shape
             */

            /**
             * Constructs a new Cpu.
             * @memberof picket.v1
             * @classdesc Represents a Cpu.
             * @constructor
             * @param {picket.v1.Cpu.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Cpu = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Cpu usageSeconds.
             * @member {number} usageSeconds
             * @memberof picket.v1.Cpu
             * @instance
             */
            Cpu.prototype.usageSeconds = 0;

            /**
             * Cpu userSeconds.
             * @member {number} userSeconds
             * @memberof picket.v1.Cpu
             * @instance
             */
            Cpu.prototype.userSeconds = 0;

            /**
             * Cpu systemSeconds.
             * @member {number} systemSeconds
             * @memberof picket.v1.Cpu
             * @instance
             */
            Cpu.prototype.systemSeconds = 0;

            /**
             * Cpu periods.
             * @member {number} periods
             * @memberof picket.v1.Cpu
             * @instance
             */
            Cpu.prototype.periods = 0;

            /**
             * Cpu throttledPeriods.
             * @member {number} throttledPeriods
             * @memberof picket.v1.Cpu
             * @instance
             */
            Cpu.prototype.throttledPeriods = 0;

            /**
             * Cpu throttledSeconds.
             * @member {number} throttledSeconds
             * @memberof picket.v1.Cpu
             * @instance
             */
            Cpu.prototype.throttledSeconds = 0;

            /**
             * Cpu quotaUs.
             * @member {number} quotaUs
             * @memberof picket.v1.Cpu
             * @instance
             */
            Cpu.prototype.quotaUs = 0;

            /**
             * Cpu periodUs.
             * @member {number} periodUs
             * @memberof picket.v1.Cpu
             * @instance
             */
            Cpu.prototype.periodUs = 0;

            /**
             * Cpu shares.
             * @member {number} shares
             * @memberof picket.v1.Cpu
             * @instance
             */
            Cpu.prototype.shares = 0;

            /**
             * Encodes the specified Cpu message. Does not implicitly {@link picket.v1.Cpu.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Cpu
             * @static
             * @param {picket.v1.Cpu.$Properties} message Cpu message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Cpu.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.usageSeconds != null && $Object.hasOwnProperty.call(message, "usageSeconds") && !$Object.is(message.usageSeconds, 0))
                    writer.uint32(/* id 1, wireType 1 =*/9).double(message.usageSeconds);
                if (message.userSeconds != null && $Object.hasOwnProperty.call(message, "userSeconds") && !$Object.is(message.userSeconds, 0))
                    writer.uint32(/* id 2, wireType 1 =*/17).double(message.userSeconds);
                if (message.systemSeconds != null && $Object.hasOwnProperty.call(message, "systemSeconds") && !$Object.is(message.systemSeconds, 0))
                    writer.uint32(/* id 3, wireType 1 =*/25).double(message.systemSeconds);
                if (message.periods != null && $Object.hasOwnProperty.call(message, "periods") && !$Object.is(message.periods, 0))
                    writer.uint32(/* id 4, wireType 1 =*/33).double(message.periods);
                if (message.throttledPeriods != null && $Object.hasOwnProperty.call(message, "throttledPeriods") && !$Object.is(message.throttledPeriods, 0))
                    writer.uint32(/* id 5, wireType 1 =*/41).double(message.throttledPeriods);
                if (message.throttledSeconds != null && $Object.hasOwnProperty.call(message, "throttledSeconds") && !$Object.is(message.throttledSeconds, 0))
                    writer.uint32(/* id 6, wireType 1 =*/49).double(message.throttledSeconds);
                if (message.quotaUs != null && $Object.hasOwnProperty.call(message, "quotaUs") && !$Object.is(message.quotaUs, 0))
                    writer.uint32(/* id 7, wireType 1 =*/57).double(message.quotaUs);
                if (message.periodUs != null && $Object.hasOwnProperty.call(message, "periodUs") && !$Object.is(message.periodUs, 0))
                    writer.uint32(/* id 8, wireType 1 =*/65).double(message.periodUs);
                if (message.shares != null && $Object.hasOwnProperty.call(message, "shares") && !$Object.is(message.shares, 0))
                    writer.uint32(/* id 9, wireType 1 =*/73).double(message.shares);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Cpu message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Cpu
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Cpu & picket.v1.Cpu.$Shape} Cpu
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Cpu.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.Cpu();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.usageSeconds = value;
                            else
                                delete message.usageSeconds;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.userSeconds = value;
                            else
                                delete message.userSeconds;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.systemSeconds = value;
                            else
                                delete message.systemSeconds;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.periods = value;
                            else
                                delete message.periods;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.throttledPeriods = value;
                            else
                                delete message.throttledPeriods;
                            continue;
                        }
                    case 6: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.throttledSeconds = value;
                            else
                                delete message.throttledSeconds;
                            continue;
                        }
                    case 7: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.quotaUs = value;
                            else
                                delete message.quotaUs;
                            continue;
                        }
                    case 8: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.periodUs = value;
                            else
                                delete message.periodUs;
                            continue;
                        }
                    case 9: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.shares = value;
                            else
                                delete message.shares;
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return Cpu;
        })();

        v1.Memory = (function() {

            /**
             * Properties of a Memory.
             * @typedef {Object} picket.v1.Memory.$Properties
             * @property {number} [usageBytes] Memory usageBytes
             * @property {number} [workingSetBytes] Memory workingSetBytes
             * @property {number} [rssBytes] Memory rssBytes
             * @property {number} [cacheBytes] Memory cacheBytes
             * @property {number} [mappedBytes] Memory mappedBytes
             * @property {number|null} [swapBytes] Memory swapBytes
             * @property {number|null} [peakBytes] Memory peakBytes
             * @property {number} [limitBytes] Memory limitBytes
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Memory.
             * @memberof picket.v1
             * @interface IMemory
             * @augments picket.v1.Memory.$Properties
             * @deprecated Use picket.v1.Memory.$Properties instead.
             */

            /**
             * Shape of a Memory.
             * @typedef {picket.v1.Memory.$Properties} picket.v1.Memory.$Shape
             */

            /**
             * Constructs a new Memory.
             * @memberof picket.v1
             * @classdesc Represents a Memory.
             * @constructor
             * @param {picket.v1.Memory.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Memory = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Memory usageBytes.
             * @member {number} usageBytes
             * @memberof picket.v1.Memory
             * @instance
             */
            Memory.prototype.usageBytes = 0;

            /**
             * Memory workingSetBytes.
             * @member {number} workingSetBytes
             * @memberof picket.v1.Memory
             * @instance
             */
            Memory.prototype.workingSetBytes = 0;

            /**
             * Memory rssBytes.
             * @member {number} rssBytes
             * @memberof picket.v1.Memory
             * @instance
             */
            Memory.prototype.rssBytes = 0;

            /**
             * Memory cacheBytes.
             * @member {number} cacheBytes
             * @memberof picket.v1.Memory
             * @instance
             */
            Memory.prototype.cacheBytes = 0;

            /**
             * Memory mappedBytes.
             * @member {number} mappedBytes
             * @memberof picket.v1.Memory
             * @instance
             */
            Memory.prototype.mappedBytes = 0;

            /**
             * Memory swapBytes.
             * @member {number|null} swapBytes
             * @memberof picket.v1.Memory
             * @instance
             */
            Memory.prototype.swapBytes = null;

            /**
             * Memory peakBytes.
             * @member {number|null} peakBytes
             * @memberof picket.v1.Memory
             * @instance
             */
            Memory.prototype.peakBytes = null;

            /**
             * Memory limitBytes.
             * @member {number} limitBytes
             * @memberof picket.v1.Memory
             * @instance
             */
            Memory.prototype.limitBytes = 0;

            // OneOf field names bound to virtual getters and setters
            let $oneOfFields;

            // Virtual OneOf for proto3 optional field
            $Object.defineProperty(Memory.prototype, "_swapBytes", {
                get: $util.oneOfGetter($oneOfFields = ["swapBytes"]),
                set: $util.oneOfSetter($oneOfFields)
            });

            // Virtual OneOf for proto3 optional field
            $Object.defineProperty(Memory.prototype, "_peakBytes", {
                get: $util.oneOfGetter($oneOfFields = ["peakBytes"]),
                set: $util.oneOfSetter($oneOfFields)
            });

            /**
             * Encodes the specified Memory message. Does not implicitly {@link picket.v1.Memory.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Memory
             * @static
             * @param {picket.v1.Memory.$Properties} message Memory message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Memory.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.usageBytes != null && $Object.hasOwnProperty.call(message, "usageBytes") && !$Object.is(message.usageBytes, 0))
                    writer.uint32(/* id 1, wireType 1 =*/9).double(message.usageBytes);
                if (message.workingSetBytes != null && $Object.hasOwnProperty.call(message, "workingSetBytes") && !$Object.is(message.workingSetBytes, 0))
                    writer.uint32(/* id 2, wireType 1 =*/17).double(message.workingSetBytes);
                if (message.rssBytes != null && $Object.hasOwnProperty.call(message, "rssBytes") && !$Object.is(message.rssBytes, 0))
                    writer.uint32(/* id 3, wireType 1 =*/25).double(message.rssBytes);
                if (message.cacheBytes != null && $Object.hasOwnProperty.call(message, "cacheBytes") && !$Object.is(message.cacheBytes, 0))
                    writer.uint32(/* id 4, wireType 1 =*/33).double(message.cacheBytes);
                if (message.mappedBytes != null && $Object.hasOwnProperty.call(message, "mappedBytes") && !$Object.is(message.mappedBytes, 0))
                    writer.uint32(/* id 5, wireType 1 =*/41).double(message.mappedBytes);
                if (message.swapBytes != null && $Object.hasOwnProperty.call(message, "swapBytes"))
                    writer.uint32(/* id 6, wireType 1 =*/49).double(message.swapBytes);
                if (message.peakBytes != null && $Object.hasOwnProperty.call(message, "peakBytes"))
                    writer.uint32(/* id 7, wireType 1 =*/57).double(message.peakBytes);
                if (message.limitBytes != null && $Object.hasOwnProperty.call(message, "limitBytes") && !$Object.is(message.limitBytes, 0))
                    writer.uint32(/* id 8, wireType 1 =*/65).double(message.limitBytes);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Memory message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Memory
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Memory & picket.v1.Memory.$Shape} Memory
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Memory.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.Memory();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.usageBytes = value;
                            else
                                delete message.usageBytes;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.workingSetBytes = value;
                            else
                                delete message.workingSetBytes;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.rssBytes = value;
                            else
                                delete message.rssBytes;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.cacheBytes = value;
                            else
                                delete message.cacheBytes;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.mappedBytes = value;
                            else
                                delete message.mappedBytes;
                            continue;
                        }
                    case 6: {
                            if (wireType !== 1)
                                break;
                            message.swapBytes = reader.double();
                            message._swapBytes = "swapBytes";
                            continue;
                        }
                    case 7: {
                            if (wireType !== 1)
                                break;
                            message.peakBytes = reader.double();
                            message._peakBytes = "peakBytes";
                            continue;
                        }
                    case 8: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.limitBytes = value;
                            else
                                delete message.limitBytes;
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return Memory;
        })();

        v1.Pressure = (function() {

            /**
             * Properties of a Pressure.
             * @typedef {Object} picket.v1.Pressure.$Properties
             * @property {number} [someSeconds] Pressure someSeconds
             * @property {number} [fullSeconds] Pressure fullSeconds
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Pressure.
             * @memberof picket.v1
             * @interface IPressure
             * @augments picket.v1.Pressure.$Properties
             * @deprecated Use picket.v1.Pressure.$Properties instead.
             */

            /**
             * Shape of a Pressure.
             * @typedef {picket.v1.Pressure.$Properties} picket.v1.Pressure.$Shape
             */

            /**
             * Constructs a new Pressure.
             * @memberof picket.v1
             * @classdesc Represents a Pressure.
             * @constructor
             * @param {picket.v1.Pressure.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Pressure = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Pressure someSeconds.
             * @member {number} someSeconds
             * @memberof picket.v1.Pressure
             * @instance
             */
            Pressure.prototype.someSeconds = 0;

            /**
             * Pressure fullSeconds.
             * @member {number} fullSeconds
             * @memberof picket.v1.Pressure
             * @instance
             */
            Pressure.prototype.fullSeconds = 0;

            /**
             * Encodes the specified Pressure message. Does not implicitly {@link picket.v1.Pressure.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Pressure
             * @static
             * @param {picket.v1.Pressure.$Properties} message Pressure message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Pressure.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.someSeconds != null && $Object.hasOwnProperty.call(message, "someSeconds") && !$Object.is(message.someSeconds, 0))
                    writer.uint32(/* id 1, wireType 1 =*/9).double(message.someSeconds);
                if (message.fullSeconds != null && $Object.hasOwnProperty.call(message, "fullSeconds") && !$Object.is(message.fullSeconds, 0))
                    writer.uint32(/* id 2, wireType 1 =*/17).double(message.fullSeconds);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Pressure message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Pressure
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Pressure & picket.v1.Pressure.$Shape} Pressure
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Pressure.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.Pressure();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.someSeconds = value;
                            else
                                delete message.someSeconds;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.fullSeconds = value;
                            else
                                delete message.fullSeconds;
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return Pressure;
        })();

        v1.Disk = (function() {

            /**
             * Properties of a Disk.
             * @typedef {Object} picket.v1.Disk.$Properties
             * @property {string} [device] Disk device
             * @property {number} [readBytes] Disk readBytes
             * @property {number} [writtenBytes] Disk writtenBytes
             * @property {number} [reads] Disk reads
             * @property {number} [writes] Disk writes
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a Disk.
             * @memberof picket.v1
             * @interface IDisk
             * @augments picket.v1.Disk.$Properties
             * @deprecated Use picket.v1.Disk.$Properties instead.
             */

            /**
             * Shape of a Disk.
             * @typedef {picket.v1.Disk.$Properties} picket.v1.Disk.$Shape
             */

            /**
             * Constructs a new Disk.
             * @memberof picket.v1
             * @classdesc Represents a Disk.
             * @constructor
             * @param {picket.v1.Disk.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const Disk = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * Disk device.
             * @member {string} device
             * @memberof picket.v1.Disk
             * @instance
             */
            Disk.prototype.device = "";

            /**
             * Disk readBytes.
             * @member {number} readBytes
             * @memberof picket.v1.Disk
             * @instance
             */
            Disk.prototype.readBytes = 0;

            /**
             * Disk writtenBytes.
             * @member {number} writtenBytes
             * @memberof picket.v1.Disk
             * @instance
             */
            Disk.prototype.writtenBytes = 0;

            /**
             * Disk reads.
             * @member {number} reads
             * @memberof picket.v1.Disk
             * @instance
             */
            Disk.prototype.reads = 0;

            /**
             * Disk writes.
             * @member {number} writes
             * @memberof picket.v1.Disk
             * @instance
             */
            Disk.prototype.writes = 0;

            /**
             * Encodes the specified Disk message. Does not implicitly {@link picket.v1.Disk.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.Disk
             * @static
             * @param {picket.v1.Disk.$Properties} message Disk message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            Disk.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.device != null && $Object.hasOwnProperty.call(message, "device") && message.device !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.device);
                if (message.readBytes != null && $Object.hasOwnProperty.call(message, "readBytes") && !$Object.is(message.readBytes, 0))
                    writer.uint32(/* id 2, wireType 1 =*/17).double(message.readBytes);
                if (message.writtenBytes != null && $Object.hasOwnProperty.call(message, "writtenBytes") && !$Object.is(message.writtenBytes, 0))
                    writer.uint32(/* id 3, wireType 1 =*/25).double(message.writtenBytes);
                if (message.reads != null && $Object.hasOwnProperty.call(message, "reads") && !$Object.is(message.reads, 0))
                    writer.uint32(/* id 4, wireType 1 =*/33).double(message.reads);
                if (message.writes != null && $Object.hasOwnProperty.call(message, "writes") && !$Object.is(message.writes, 0))
                    writer.uint32(/* id 5, wireType 1 =*/41).double(message.writes);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a Disk message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.Disk
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.Disk & picket.v1.Disk.$Shape} Disk
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            Disk.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.Disk();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.device = value;
                            else
                                delete message.device;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.readBytes = value;
                            else
                                delete message.readBytes;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.writtenBytes = value;
                            else
                                delete message.writtenBytes;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.reads = value;
                            else
                                delete message.reads;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.writes = value;
                            else
                                delete message.writes;
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return Disk;
        })();

        v1.NetworkInterface = (function() {

            /**
             * Properties of a NetworkInterface.
             * @typedef {Object} picket.v1.NetworkInterface.$Properties
             * @property {string} [name] NetworkInterface name
             * @property {number} [receiveBytes] NetworkInterface receiveBytes
             * @property {number} [receivePackets] NetworkInterface receivePackets
             * @property {number} [receiveErrors] NetworkInterface receiveErrors
             * @property {number} [receiveDrops] NetworkInterface receiveDrops
             * @property {number} [transmitBytes] NetworkInterface transmitBytes
             * @property {number} [transmitPackets] NetworkInterface transmitPackets
             * @property {number} [transmitErrors] NetworkInterface transmitErrors
             * @property {number} [transmitDrops] NetworkInterface transmitDrops
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a NetworkInterface.
             * @memberof picket.v1
             * @interface INetworkInterface
             * @augments picket.v1.NetworkInterface.$Properties
             * @deprecated Use picket.v1.NetworkInterface.$Properties instead.
             */

            /**
             * Shape of a NetworkInterface.
             * @typedef {picket.v1.NetworkInterface.$Properties} picket.v1.NetworkInterface.$Shape
             */

            /**
             * Constructs a new NetworkInterface.
             * @memberof picket.v1
             * @classdesc Represents a NetworkInterface.
             * @constructor
             * @param {picket.v1.NetworkInterface.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const NetworkInterface = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * NetworkInterface name.
             * @member {string} name
             * @memberof picket.v1.NetworkInterface
             * @instance
             */
            NetworkInterface.prototype.name = "";

            /**
             * NetworkInterface receiveBytes.
             * @member {number} receiveBytes
             * @memberof picket.v1.NetworkInterface
             * @instance
             */
            NetworkInterface.prototype.receiveBytes = 0;

            /**
             * NetworkInterface receivePackets.
             * @member {number} receivePackets
             * @memberof picket.v1.NetworkInterface
             * @instance
             */
            NetworkInterface.prototype.receivePackets = 0;

            /**
             * NetworkInterface receiveErrors.
             * @member {number} receiveErrors
             * @memberof picket.v1.NetworkInterface
             * @instance
             */
            NetworkInterface.prototype.receiveErrors = 0;

            /**
             * NetworkInterface receiveDrops.
             * @member {number} receiveDrops
             * @memberof picket.v1.NetworkInterface
             * @instance
             */
            NetworkInterface.prototype.receiveDrops = 0;

            /**
             * NetworkInterface transmitBytes.
             * @member {number} transmitBytes
             * @memberof picket.v1.NetworkInterface
             * @instance
             */
            NetworkInterface.prototype.transmitBytes = 0;

            /**
             * NetworkInterface transmitPackets.
             * @member {number} transmitPackets
             * @memberof picket.v1.NetworkInterface
             * @instance
             */
            NetworkInterface.prototype.transmitPackets = 0;

            /**
             * NetworkInterface transmitErrors.
             * @member {number} transmitErrors
             * @memberof picket.v1.NetworkInterface
             * @instance
             */
            NetworkInterface.prototype.transmitErrors = 0;

            /**
             * NetworkInterface transmitDrops.
             * @member {number} transmitDrops
             * @memberof picket.v1.NetworkInterface
             * @instance
             */
            NetworkInterface.prototype.transmitDrops = 0;

            /**
             * Encodes the specified NetworkInterface message. Does not implicitly {@link picket.v1.NetworkInterface.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.NetworkInterface
             * @static
             * @param {picket.v1.NetworkInterface.$Properties} message NetworkInterface message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            NetworkInterface.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.name);
                if (message.receiveBytes != null && $Object.hasOwnProperty.call(message, "receiveBytes") && !$Object.is(message.receiveBytes, 0))
                    writer.uint32(/* id 2, wireType 1 =*/17).double(message.receiveBytes);
                if (message.receivePackets != null && $Object.hasOwnProperty.call(message, "receivePackets") && !$Object.is(message.receivePackets, 0))
                    writer.uint32(/* id 3, wireType 1 =*/25).double(message.receivePackets);
                if (message.receiveErrors != null && $Object.hasOwnProperty.call(message, "receiveErrors") && !$Object.is(message.receiveErrors, 0))
                    writer.uint32(/* id 4, wireType 1 =*/33).double(message.receiveErrors);
                if (message.receiveDrops != null && $Object.hasOwnProperty.call(message, "receiveDrops") && !$Object.is(message.receiveDrops, 0))
                    writer.uint32(/* id 5, wireType 1 =*/41).double(message.receiveDrops);
                if (message.transmitBytes != null && $Object.hasOwnProperty.call(message, "transmitBytes") && !$Object.is(message.transmitBytes, 0))
                    writer.uint32(/* id 6, wireType 1 =*/49).double(message.transmitBytes);
                if (message.transmitPackets != null && $Object.hasOwnProperty.call(message, "transmitPackets") && !$Object.is(message.transmitPackets, 0))
                    writer.uint32(/* id 7, wireType 1 =*/57).double(message.transmitPackets);
                if (message.transmitErrors != null && $Object.hasOwnProperty.call(message, "transmitErrors") && !$Object.is(message.transmitErrors, 0))
                    writer.uint32(/* id 8, wireType 1 =*/65).double(message.transmitErrors);
                if (message.transmitDrops != null && $Object.hasOwnProperty.call(message, "transmitDrops") && !$Object.is(message.transmitDrops, 0))
                    writer.uint32(/* id 9, wireType 1 =*/73).double(message.transmitDrops);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a NetworkInterface message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.NetworkInterface
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.NetworkInterface & picket.v1.NetworkInterface.$Shape} NetworkInterface
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            NetworkInterface.decode = function (reader, length, _end, _depth, _target) {
                if (!(reader instanceof $Reader))
                    reader = $Reader.create(reader);
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $Reader.recursionLimit)
                    throw $Error("max depth exceeded");
                let end, message, value;
                if (length === $undefined)
                    end = reader.len;
                else {
                    end = reader.pos + length;
                    if (end > reader.len)
                        throw $RangeError("index out of range");
                    length = reader.len;
                    reader.len = end;
                }
                message = _target || new $root.picket.v1.NetworkInterface();
                while (reader.pos < end) {
                    let start = reader.pos;
                    let tag = reader.tag();
                    if (tag === _end) {
                        _end = $undefined;
                        break;
                    }
                    let wireType = tag & 7;
                    switch (tag >>>= 3) {
                    case 1: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.name = value;
                            else
                                delete message.name;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.receiveBytes = value;
                            else
                                delete message.receiveBytes;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.receivePackets = value;
                            else
                                delete message.receivePackets;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.receiveErrors = value;
                            else
                                delete message.receiveErrors;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.receiveDrops = value;
                            else
                                delete message.receiveDrops;
                            continue;
                        }
                    case 6: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.transmitBytes = value;
                            else
                                delete message.transmitBytes;
                            continue;
                        }
                    case 7: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.transmitPackets = value;
                            else
                                delete message.transmitPackets;
                            continue;
                        }
                    case 8: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.transmitErrors = value;
                            else
                                delete message.transmitErrors;
                            continue;
                        }
                    case 9: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.transmitDrops = value;
                            else
                                delete message.transmitDrops;
                            continue;
                        }
                    }
                    reader.skipType(wireType, _depth, tag);
                    if (!reader.discardUnknown) {
                        $util.makeProp(message, "$unknowns", false);
                        (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                    }
                }
                if (length !== $undefined) {
                    if (reader.pos !== end)
                        throw $RangeError("index out of range");
                    reader.len = length;
                }
                if (_end !== $undefined)
                    throw $Error("missing end group");
                return message;
            };

            return NetworkInterface;
        })();

        return v1;
    })();

    return picket;
})();

export {
  $root as default
};
