/*eslint-disable block-scoped-var, id-length, no-control-regex, no-magic-numbers, no-mixed-operators, no-prototype-builtins, no-redeclare, no-shadow, no-var, sort-vars, default-case, jsdoc/require-param*/
import $protobuf from "../runtime.ts";

// Common aliases
const $Reader = $protobuf.Reader, $Writer = $protobuf.Writer, $util = $protobuf.util;
const $Object = $util.global.Object, $undefined = $util.global.undefined, $Error = $util.global.Error, $RangeError = $util.global.RangeError;

// Exported root namespace
const $root = $protobuf.roots["picket_decisions"] || ($protobuf.roots["picket_decisions"] = {});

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

        v1.DecisionRow = (function() {

            /**
             * Properties of a DecisionRow.
             * @typedef {Object} picket.v1.DecisionRow.$Properties
             * @property {picket.v1.ControllerStatus.$Properties} [controller] DecisionRow controller
             * @property {picket.v1.NodeDecisions.$Properties} [node] DecisionRow node
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a DecisionRow.
             * @memberof picket.v1
             * @interface IDecisionRow
             * @augments picket.v1.DecisionRow.$Properties
             * @deprecated Use picket.v1.DecisionRow.$Properties instead.
             */

            /**
             * Shape of a DecisionRow.
             * @typedef {picket.v1.DecisionRow.$Properties} picket.v1.DecisionRow.$Shape
             */

            /**
             * Constructs a new DecisionRow.
             * @memberof picket.v1
             * @classdesc Represents a DecisionRow.
             * @constructor
             * @param {picket.v1.DecisionRow.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const DecisionRow = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * DecisionRow controller.
             * @member {picket.v1.ControllerStatus} controller
             * @memberof picket.v1.DecisionRow
             * @instance
             */
            DecisionRow.prototype.controller = null;

            /**
             * DecisionRow node.
             * @member {picket.v1.NodeDecisions} node
             * @memberof picket.v1.DecisionRow
             * @instance
             */
            DecisionRow.prototype.node = null;

            /**
             * Encodes the specified DecisionRow message. Does not implicitly {@link picket.v1.DecisionRow.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.DecisionRow
             * @static
             * @param {picket.v1.DecisionRow.$Properties} message DecisionRow message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            DecisionRow.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.controller != null && $Object.hasOwnProperty.call(message, "controller"))
                    $root.picket.v1.ControllerStatus.encode(message.controller, writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
                if (message.node != null && $Object.hasOwnProperty.call(message, "node"))
                    $root.picket.v1.NodeDecisions.encode(message.node, writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a DecisionRow message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.DecisionRow
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.DecisionRow & picket.v1.DecisionRow.$Shape} DecisionRow
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            DecisionRow.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.DecisionRow();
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
                            message.controller = $root.picket.v1.ControllerStatus.decode(reader, reader.size(), $undefined, _depth + 1, message.controller);
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            message.node = $root.picket.v1.NodeDecisions.decode(reader, reader.size(), $undefined, _depth + 1, message.node);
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

            return DecisionRow;
        })();

        v1.ControllerStatus = (function() {

            /**
             * Properties of a ControllerStatus.
             * @typedef {Object} picket.v1.ControllerStatus.$Properties
             * @property {number} [writtenAtMs] ControllerStatus writtenAtMs
             * @property {string} [mode] ControllerStatus mode
             * @property {number} [maxTaintedNodes] ControllerStatus maxTaintedNodes
             * @property {number} [taintedNodes] ControllerStatus taintedNodes
             * @property {string} [error] ControllerStatus error
             * @property {Array.<string>} [conditionTypes] ControllerStatus conditionTypes
             * @property {picket.v1.DrainStatus.$Properties} [drains] ControllerStatus drains
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a ControllerStatus.
             * @memberof picket.v1
             * @interface IControllerStatus
             * @augments picket.v1.ControllerStatus.$Properties
             * @deprecated Use picket.v1.ControllerStatus.$Properties instead.
             */

            /**
             * Shape of a ControllerStatus.
             * @typedef {picket.v1.ControllerStatus.$Properties} picket.v1.ControllerStatus.$Shape
             */

            /**
             * Constructs a new ControllerStatus.
             * @memberof picket.v1
             * @classdesc Represents a ControllerStatus.
             * @constructor
             * @param {picket.v1.ControllerStatus.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const ControllerStatus = function (properties) {
                this.conditionTypes = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * ControllerStatus writtenAtMs.
             * @member {number} writtenAtMs
             * @memberof picket.v1.ControllerStatus
             * @instance
             */
            ControllerStatus.prototype.writtenAtMs = 0;

            /**
             * ControllerStatus mode.
             * @member {string} mode
             * @memberof picket.v1.ControllerStatus
             * @instance
             */
            ControllerStatus.prototype.mode = "";

            /**
             * ControllerStatus maxTaintedNodes.
             * @member {number} maxTaintedNodes
             * @memberof picket.v1.ControllerStatus
             * @instance
             */
            ControllerStatus.prototype.maxTaintedNodes = 0;

            /**
             * ControllerStatus taintedNodes.
             * @member {number} taintedNodes
             * @memberof picket.v1.ControllerStatus
             * @instance
             */
            ControllerStatus.prototype.taintedNodes = 0;

            /**
             * ControllerStatus error.
             * @member {string} error
             * @memberof picket.v1.ControllerStatus
             * @instance
             */
            ControllerStatus.prototype.error = "";

            /**
             * ControllerStatus conditionTypes.
             * @member {Array.<string>} conditionTypes
             * @memberof picket.v1.ControllerStatus
             * @instance
             */
            ControllerStatus.prototype.conditionTypes = $util.emptyArray;

            /**
             * ControllerStatus drains.
             * @member {picket.v1.DrainStatus} drains
             * @memberof picket.v1.ControllerStatus
             * @instance
             */
            ControllerStatus.prototype.drains = null;

            /**
             * Encodes the specified ControllerStatus message. Does not implicitly {@link picket.v1.ControllerStatus.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.ControllerStatus
             * @static
             * @param {picket.v1.ControllerStatus.$Properties} message ControllerStatus message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            ControllerStatus.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.writtenAtMs != null && $Object.hasOwnProperty.call(message, "writtenAtMs") && !$Object.is(message.writtenAtMs, 0))
                    writer.uint32(/* id 1, wireType 1 =*/9).double(message.writtenAtMs);
                if (message.mode != null && $Object.hasOwnProperty.call(message, "mode") && message.mode !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.mode);
                if (message.maxTaintedNodes != null && $Object.hasOwnProperty.call(message, "maxTaintedNodes") && message.maxTaintedNodes !== 0)
                    writer.uint32(/* id 3, wireType 0 =*/24).uint32(message.maxTaintedNodes);
                if (message.taintedNodes != null && $Object.hasOwnProperty.call(message, "taintedNodes") && message.taintedNodes !== 0)
                    writer.uint32(/* id 4, wireType 0 =*/32).uint32(message.taintedNodes);
                if (message.error != null && $Object.hasOwnProperty.call(message, "error") && message.error !== "")
                    writer.uint32(/* id 5, wireType 2 =*/42).string(message.error);
                if (message.conditionTypes != null && message.conditionTypes.length)
                    for (let i = 0; i < message.conditionTypes.length; ++i)
                        writer.uint32(/* id 6, wireType 2 =*/50).string(message.conditionTypes[i]);
                if (message.drains != null && $Object.hasOwnProperty.call(message, "drains"))
                    $root.picket.v1.DrainStatus.encode(message.drains, writer.uint32(/* id 7, wireType 2 =*/58).fork(), _depth + 1).ldelim();
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a ControllerStatus message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.ControllerStatus
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.ControllerStatus & picket.v1.ControllerStatus.$Shape} ControllerStatus
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            ControllerStatus.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.ControllerStatus();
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
                                message.writtenAtMs = value;
                            else
                                delete message.writtenAtMs;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.mode = value;
                            else
                                delete message.mode;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.maxTaintedNodes = value;
                            else
                                delete message.maxTaintedNodes;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.taintedNodes = value;
                            else
                                delete message.taintedNodes;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.error = value;
                            else
                                delete message.error;
                            continue;
                        }
                    case 6: {
                            if (wireType !== 2)
                                break;
                            if (!(message.conditionTypes && message.conditionTypes.length))
                                message.conditionTypes = [];
                            message.conditionTypes.push(reader.stringVerify());
                            continue;
                        }
                    case 7: {
                            if (wireType !== 2)
                                break;
                            message.drains = $root.picket.v1.DrainStatus.decode(reader, reader.size(), $undefined, _depth + 1, message.drains);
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

            return ControllerStatus;
        })();

        v1.DrainStatus = (function() {

            /**
             * Properties of a DrainStatus.
             * @typedef {Object} picket.v1.DrainStatus.$Properties
             * @property {number} [cordonedNodes] DrainStatus cordonedNodes
             * @property {string} [breaker] DrainStatus breaker
             * @property {string} [error] DrainStatus error
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a DrainStatus.
             * @memberof picket.v1
             * @interface IDrainStatus
             * @augments picket.v1.DrainStatus.$Properties
             * @deprecated Use picket.v1.DrainStatus.$Properties instead.
             */

            /**
             * Shape of a DrainStatus.
             * @typedef {picket.v1.DrainStatus.$Properties} picket.v1.DrainStatus.$Shape
             */

            /**
             * Constructs a new DrainStatus.
             * @memberof picket.v1
             * @classdesc Represents a DrainStatus.
             * @constructor
             * @param {picket.v1.DrainStatus.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const DrainStatus = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * DrainStatus cordonedNodes.
             * @member {number} cordonedNodes
             * @memberof picket.v1.DrainStatus
             * @instance
             */
            DrainStatus.prototype.cordonedNodes = 0;

            /**
             * DrainStatus breaker.
             * @member {string} breaker
             * @memberof picket.v1.DrainStatus
             * @instance
             */
            DrainStatus.prototype.breaker = "";

            /**
             * DrainStatus error.
             * @member {string} error
             * @memberof picket.v1.DrainStatus
             * @instance
             */
            DrainStatus.prototype.error = "";

            /**
             * Encodes the specified DrainStatus message. Does not implicitly {@link picket.v1.DrainStatus.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.DrainStatus
             * @static
             * @param {picket.v1.DrainStatus.$Properties} message DrainStatus message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            DrainStatus.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.cordonedNodes != null && $Object.hasOwnProperty.call(message, "cordonedNodes") && message.cordonedNodes !== 0)
                    writer.uint32(/* id 1, wireType 0 =*/8).uint32(message.cordonedNodes);
                if (message.breaker != null && $Object.hasOwnProperty.call(message, "breaker") && message.breaker !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.breaker);
                if (message.error != null && $Object.hasOwnProperty.call(message, "error") && message.error !== "")
                    writer.uint32(/* id 3, wireType 2 =*/26).string(message.error);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a DrainStatus message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.DrainStatus
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.DrainStatus & picket.v1.DrainStatus.$Shape} DrainStatus
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            DrainStatus.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.DrainStatus();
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
                            if (wireType !== 0)
                                break;
                            if (value = reader.uint32())
                                message.cordonedNodes = value;
                            else
                                delete message.cordonedNodes;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.breaker = value;
                            else
                                delete message.breaker;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.error = value;
                            else
                                delete message.error;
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

            return DrainStatus;
        })();

        v1.NodeDecisions = (function() {

            /**
             * Properties of a NodeDecisions.
             * @typedef {Object} picket.v1.NodeDecisions.$Properties
             * @property {string} [node] NodeDecisions node
             * @property {Array.<picket.v1.TaintDecision.$Properties>} [taints] NodeDecisions taints
             * @property {Array.<string>} [foreignConditions] NodeDecisions foreignConditions
             * @property {picket.v1.DrainDecision.$Properties} [drain] NodeDecisions drain
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a NodeDecisions.
             * @memberof picket.v1
             * @interface INodeDecisions
             * @augments picket.v1.NodeDecisions.$Properties
             * @deprecated Use picket.v1.NodeDecisions.$Properties instead.
             */

            /**
             * Shape of a NodeDecisions.
             * @typedef {picket.v1.NodeDecisions.$Properties} picket.v1.NodeDecisions.$Shape
             */

            /**
             * Constructs a new NodeDecisions.
             * @memberof picket.v1
             * @classdesc Represents a NodeDecisions.
             * @constructor
             * @param {picket.v1.NodeDecisions.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const NodeDecisions = function (properties) {
                this.taints = [];
                this.foreignConditions = [];
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * NodeDecisions node.
             * @member {string} node
             * @memberof picket.v1.NodeDecisions
             * @instance
             */
            NodeDecisions.prototype.node = "";

            /**
             * NodeDecisions taints.
             * @member {Array.<picket.v1.TaintDecision>} taints
             * @memberof picket.v1.NodeDecisions
             * @instance
             */
            NodeDecisions.prototype.taints = $util.emptyArray;

            /**
             * NodeDecisions foreignConditions.
             * @member {Array.<string>} foreignConditions
             * @memberof picket.v1.NodeDecisions
             * @instance
             */
            NodeDecisions.prototype.foreignConditions = $util.emptyArray;

            /**
             * NodeDecisions drain.
             * @member {picket.v1.DrainDecision} drain
             * @memberof picket.v1.NodeDecisions
             * @instance
             */
            NodeDecisions.prototype.drain = null;

            /**
             * Encodes the specified NodeDecisions message. Does not implicitly {@link picket.v1.NodeDecisions.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.NodeDecisions
             * @static
             * @param {picket.v1.NodeDecisions.$Properties} message NodeDecisions message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            NodeDecisions.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.node != null && $Object.hasOwnProperty.call(message, "node") && message.node !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.node);
                if (message.taints != null && message.taints.length)
                    for (let i = 0; i < message.taints.length; ++i)
                        $root.picket.v1.TaintDecision.encode(message.taints[i], writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
                if (message.foreignConditions != null && message.foreignConditions.length)
                    for (let i = 0; i < message.foreignConditions.length; ++i)
                        writer.uint32(/* id 3, wireType 2 =*/26).string(message.foreignConditions[i]);
                if (message.drain != null && $Object.hasOwnProperty.call(message, "drain"))
                    $root.picket.v1.DrainDecision.encode(message.drain, writer.uint32(/* id 4, wireType 2 =*/34).fork(), _depth + 1).ldelim();
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a NodeDecisions message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.NodeDecisions
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.NodeDecisions & picket.v1.NodeDecisions.$Shape} NodeDecisions
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            NodeDecisions.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.NodeDecisions();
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
                                message.node = value;
                            else
                                delete message.node;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if (!(message.taints && message.taints.length))
                                message.taints = [];
                            message.taints.push($root.picket.v1.TaintDecision.decode(reader, reader.size(), $undefined, _depth + 1));
                            continue;
                        }
                    case 3: {
                            if (wireType !== 2)
                                break;
                            if (!(message.foreignConditions && message.foreignConditions.length))
                                message.foreignConditions = [];
                            message.foreignConditions.push(reader.stringVerify());
                            continue;
                        }
                    case 4: {
                            if (wireType !== 2)
                                break;
                            message.drain = $root.picket.v1.DrainDecision.decode(reader, reader.size(), $undefined, _depth + 1, message.drain);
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

            return NodeDecisions;
        })();

        v1.DrainDecision = (function() {

            /**
             * Properties of a DrainDecision.
             * @typedef {Object} picket.v1.DrainDecision.$Properties
             * @property {string} [state] DrainDecision state
             * @property {string} [detail] DrainDecision detail
             * @property {boolean} [cordoned] DrainDecision cordoned
             * @property {string} [conditionType] DrainDecision conditionType
             * @property {string} [conditionStatus] DrainDecision conditionStatus
             * @property {number} [conditionSinceMs] DrainDecision conditionSinceMs
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a DrainDecision.
             * @memberof picket.v1
             * @interface IDrainDecision
             * @augments picket.v1.DrainDecision.$Properties
             * @deprecated Use picket.v1.DrainDecision.$Properties instead.
             */

            /**
             * Shape of a DrainDecision.
             * @typedef {picket.v1.DrainDecision.$Properties} picket.v1.DrainDecision.$Shape
             */

            /**
             * Constructs a new DrainDecision.
             * @memberof picket.v1
             * @classdesc Represents a DrainDecision.
             * @constructor
             * @param {picket.v1.DrainDecision.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const DrainDecision = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * DrainDecision state.
             * @member {string} state
             * @memberof picket.v1.DrainDecision
             * @instance
             */
            DrainDecision.prototype.state = "";

            /**
             * DrainDecision detail.
             * @member {string} detail
             * @memberof picket.v1.DrainDecision
             * @instance
             */
            DrainDecision.prototype.detail = "";

            /**
             * DrainDecision cordoned.
             * @member {boolean} cordoned
             * @memberof picket.v1.DrainDecision
             * @instance
             */
            DrainDecision.prototype.cordoned = false;

            /**
             * DrainDecision conditionType.
             * @member {string} conditionType
             * @memberof picket.v1.DrainDecision
             * @instance
             */
            DrainDecision.prototype.conditionType = "";

            /**
             * DrainDecision conditionStatus.
             * @member {string} conditionStatus
             * @memberof picket.v1.DrainDecision
             * @instance
             */
            DrainDecision.prototype.conditionStatus = "";

            /**
             * DrainDecision conditionSinceMs.
             * @member {number} conditionSinceMs
             * @memberof picket.v1.DrainDecision
             * @instance
             */
            DrainDecision.prototype.conditionSinceMs = 0;

            /**
             * Encodes the specified DrainDecision message. Does not implicitly {@link picket.v1.DrainDecision.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.DrainDecision
             * @static
             * @param {picket.v1.DrainDecision.$Properties} message DrainDecision message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            DrainDecision.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.state != null && $Object.hasOwnProperty.call(message, "state") && message.state !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.state);
                if (message.detail != null && $Object.hasOwnProperty.call(message, "detail") && message.detail !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.detail);
                if (message.cordoned != null && $Object.hasOwnProperty.call(message, "cordoned") && message.cordoned !== false)
                    writer.uint32(/* id 3, wireType 0 =*/24).bool(message.cordoned);
                if (message.conditionType != null && $Object.hasOwnProperty.call(message, "conditionType") && message.conditionType !== "")
                    writer.uint32(/* id 4, wireType 2 =*/34).string(message.conditionType);
                if (message.conditionStatus != null && $Object.hasOwnProperty.call(message, "conditionStatus") && message.conditionStatus !== "")
                    writer.uint32(/* id 5, wireType 2 =*/42).string(message.conditionStatus);
                if (message.conditionSinceMs != null && $Object.hasOwnProperty.call(message, "conditionSinceMs") && !$Object.is(message.conditionSinceMs, 0))
                    writer.uint32(/* id 6, wireType 1 =*/49).double(message.conditionSinceMs);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a DrainDecision message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.DrainDecision
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.DrainDecision & picket.v1.DrainDecision.$Shape} DrainDecision
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            DrainDecision.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.DrainDecision();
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
                                message.state = value;
                            else
                                delete message.state;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.detail = value;
                            else
                                delete message.detail;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.bool())
                                message.cordoned = value;
                            else
                                delete message.cordoned;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.conditionType = value;
                            else
                                delete message.conditionType;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.conditionStatus = value;
                            else
                                delete message.conditionStatus;
                            continue;
                        }
                    case 6: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.conditionSinceMs = value;
                            else
                                delete message.conditionSinceMs;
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

            return DrainDecision;
        })();

        v1.TaintDecision = (function() {

            /**
             * Properties of a TaintDecision.
             * @typedef {Object} picket.v1.TaintDecision.$Properties
             * @property {string} [key] TaintDecision key
             * @property {string} [effect] TaintDecision effect
             * @property {boolean} [present] TaintDecision present
             * @property {string} [state] TaintDecision state
             * @property {string} [detail] TaintDecision detail
             * @property {string} [conditionType] TaintDecision conditionType
             * @property {string} [conditionStatus] TaintDecision conditionStatus
             * @property {string} [conditionReason] TaintDecision conditionReason
             * @property {string} [conditionMessage] TaintDecision conditionMessage
             * @property {number} [conditionSinceMs] TaintDecision conditionSinceMs
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */

            /**
             * Properties of a TaintDecision.
             * @memberof picket.v1
             * @interface ITaintDecision
             * @augments picket.v1.TaintDecision.$Properties
             * @deprecated Use picket.v1.TaintDecision.$Properties instead.
             */

            /**
             * Shape of a TaintDecision.
             * @typedef {picket.v1.TaintDecision.$Properties} picket.v1.TaintDecision.$Shape
             */

            /**
             * Constructs a new TaintDecision.
             * @memberof picket.v1
             * @classdesc Represents a TaintDecision.
             * @constructor
             * @param {picket.v1.TaintDecision.$Properties=} [properties] Properties to set
             * @property {Array.<Uint8Array>} [$unknowns] Unknown fields preserved while decoding when enabled
             */
            const TaintDecision = function (properties) {
                if (properties)
                    for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                        if (properties[keys[i]] != null && keys[i] !== "__proto__")
                            this[keys[i]] = properties[keys[i]];
            };

            /**
             * TaintDecision key.
             * @member {string} key
             * @memberof picket.v1.TaintDecision
             * @instance
             */
            TaintDecision.prototype.key = "";

            /**
             * TaintDecision effect.
             * @member {string} effect
             * @memberof picket.v1.TaintDecision
             * @instance
             */
            TaintDecision.prototype.effect = "";

            /**
             * TaintDecision present.
             * @member {boolean} present
             * @memberof picket.v1.TaintDecision
             * @instance
             */
            TaintDecision.prototype.present = false;

            /**
             * TaintDecision state.
             * @member {string} state
             * @memberof picket.v1.TaintDecision
             * @instance
             */
            TaintDecision.prototype.state = "";

            /**
             * TaintDecision detail.
             * @member {string} detail
             * @memberof picket.v1.TaintDecision
             * @instance
             */
            TaintDecision.prototype.detail = "";

            /**
             * TaintDecision conditionType.
             * @member {string} conditionType
             * @memberof picket.v1.TaintDecision
             * @instance
             */
            TaintDecision.prototype.conditionType = "";

            /**
             * TaintDecision conditionStatus.
             * @member {string} conditionStatus
             * @memberof picket.v1.TaintDecision
             * @instance
             */
            TaintDecision.prototype.conditionStatus = "";

            /**
             * TaintDecision conditionReason.
             * @member {string} conditionReason
             * @memberof picket.v1.TaintDecision
             * @instance
             */
            TaintDecision.prototype.conditionReason = "";

            /**
             * TaintDecision conditionMessage.
             * @member {string} conditionMessage
             * @memberof picket.v1.TaintDecision
             * @instance
             */
            TaintDecision.prototype.conditionMessage = "";

            /**
             * TaintDecision conditionSinceMs.
             * @member {number} conditionSinceMs
             * @memberof picket.v1.TaintDecision
             * @instance
             */
            TaintDecision.prototype.conditionSinceMs = 0;

            /**
             * Encodes the specified TaintDecision message. Does not implicitly {@link picket.v1.TaintDecision.verify|verify} messages.
             * @function encode
             * @memberof picket.v1.TaintDecision
             * @static
             * @param {picket.v1.TaintDecision.$Properties} message TaintDecision message or plain object to encode
             * @param {$protobuf.Writer} [writer] Writer to encode to
             * @returns {$protobuf.Writer} Writer
             */
            TaintDecision.encode = function (message, writer, _depth) {
                if (!writer)
                    writer = $Writer.create();
                if (_depth === $undefined)
                    _depth = 0;
                if (_depth > $util.recursionLimit)
                    throw $Error("max depth exceeded");
                if (message.key != null && $Object.hasOwnProperty.call(message, "key") && message.key !== "")
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.key);
                if (message.effect != null && $Object.hasOwnProperty.call(message, "effect") && message.effect !== "")
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.effect);
                if (message.present != null && $Object.hasOwnProperty.call(message, "present") && message.present !== false)
                    writer.uint32(/* id 3, wireType 0 =*/24).bool(message.present);
                if (message.state != null && $Object.hasOwnProperty.call(message, "state") && message.state !== "")
                    writer.uint32(/* id 4, wireType 2 =*/34).string(message.state);
                if (message.detail != null && $Object.hasOwnProperty.call(message, "detail") && message.detail !== "")
                    writer.uint32(/* id 5, wireType 2 =*/42).string(message.detail);
                if (message.conditionType != null && $Object.hasOwnProperty.call(message, "conditionType") && message.conditionType !== "")
                    writer.uint32(/* id 6, wireType 2 =*/50).string(message.conditionType);
                if (message.conditionStatus != null && $Object.hasOwnProperty.call(message, "conditionStatus") && message.conditionStatus !== "")
                    writer.uint32(/* id 7, wireType 2 =*/58).string(message.conditionStatus);
                if (message.conditionReason != null && $Object.hasOwnProperty.call(message, "conditionReason") && message.conditionReason !== "")
                    writer.uint32(/* id 8, wireType 2 =*/66).string(message.conditionReason);
                if (message.conditionMessage != null && $Object.hasOwnProperty.call(message, "conditionMessage") && message.conditionMessage !== "")
                    writer.uint32(/* id 9, wireType 2 =*/74).string(message.conditionMessage);
                if (message.conditionSinceMs != null && $Object.hasOwnProperty.call(message, "conditionSinceMs") && !$Object.is(message.conditionSinceMs, 0))
                    writer.uint32(/* id 10, wireType 1 =*/81).double(message.conditionSinceMs);
                if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                    for (let i = 0; i < message.$unknowns.length; ++i)
                        writer.raw(message.$unknowns[i]);
                return writer;
            };

            /**
             * Decodes a TaintDecision message from the specified reader or buffer.
             * @function decode
             * @memberof picket.v1.TaintDecision
             * @static
             * @param {$protobuf.Reader|Uint8Array} reader Reader or buffer to decode from
             * @param {number} [length] Message length if known beforehand
             * @returns {picket.v1.TaintDecision & picket.v1.TaintDecision.$Shape} TaintDecision
             * @throws {Error} If the payload is not a reader or valid buffer
             * @throws {$protobuf.util.ProtocolError} If required fields are missing
             */
            TaintDecision.decode = function (reader, length, _end, _depth, _target) {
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
                message = _target || new $root.picket.v1.TaintDecision();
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
                                message.key = value;
                            else
                                delete message.key;
                            continue;
                        }
                    case 2: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.effect = value;
                            else
                                delete message.effect;
                            continue;
                        }
                    case 3: {
                            if (wireType !== 0)
                                break;
                            if (value = reader.bool())
                                message.present = value;
                            else
                                delete message.present;
                            continue;
                        }
                    case 4: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.state = value;
                            else
                                delete message.state;
                            continue;
                        }
                    case 5: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.detail = value;
                            else
                                delete message.detail;
                            continue;
                        }
                    case 6: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.conditionType = value;
                            else
                                delete message.conditionType;
                            continue;
                        }
                    case 7: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.conditionStatus = value;
                            else
                                delete message.conditionStatus;
                            continue;
                        }
                    case 8: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.conditionReason = value;
                            else
                                delete message.conditionReason;
                            continue;
                        }
                    case 9: {
                            if (wireType !== 2)
                                break;
                            if ((value = reader.stringVerify()).length)
                                message.conditionMessage = value;
                            else
                                delete message.conditionMessage;
                            continue;
                        }
                    case 10: {
                            if (wireType !== 1)
                                break;
                            if (!$Object.is(value = reader.double(), 0))
                                message.conditionSinceMs = value;
                            else
                                delete message.conditionSinceMs;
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

            return TaintDecision;
        })();

        return v1;
    })();

    return picket;
})();

export {
  $root as default
};
